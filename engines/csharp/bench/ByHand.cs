// The same AI as a programmer would write it: a switch in a method of each character.
using System;
using System.Collections.Generic;
using Graphs;
using Statewood;

namespace Bench
{
    /// <summary>The game's side of a character, which both versions call.</summary>
    internal sealed class Body : Courier.IHost, Hunter.IHost, Hunter.IActor
    {
        private double progress;

        public double Work { get; private set; }

        public double Hp { get; set; }

        public Vector Position { get; set; }

        public List<Body> Foes { get; set; } = new List<Body>();

        public Status Stride(double far)
        {
            Work += 1;
            if (++progress < far) return Status.Running;
            progress = 0;
            return Status.Success;
        }

        public Work Walk(TaskRun task, double far) => Stride(far);

        public IReadOnlyList<Hunter.IActor?> Enemies() => Foes;
    }

    internal sealed class SoldierByHand
    {
        public double Sight, Hp, OrcHp, OrcDist, Work;
        private State state;

        private enum State { Patrol, Battle, Escape }

        public void Tick()
        {
            switch (state)
            {
                case State.Patrol:
                    OrcDist--;
                    Hp++;
                    Work += 1;
                    if (OrcDist < Sight && OrcHp > 0) state = State.Battle;
                    break;
                case State.Battle:
                    Hp--;
                    OrcHp--;
                    Work += 3;
                    if (OrcHp <= 0) (OrcHp, OrcDist, state) = (37, 18, State.Patrol);
                    else if (Hp < 5) state = State.Escape;
                    break;
                default:
                    OrcDist++;
                    Work += 7;
                    if (OrcDist > 5 * Sight) state = State.Patrol;
                    break;
            }
        }
    }

    internal sealed class FighterByHand
    {
        public double Dist, Hp, Foe, Work;
        private double elapsed;
        private State state;

        private enum State { Patrol, Approach, Windup, Hit, Recover, Down }

        public void Tick(double dt)
        {
            State next = state;
            elapsed += dt;
            switch (state)
            {
                case State.Patrol:
                    Dist--;
                    Work += 1;
                    if (Dist < 10) next = State.Approach;
                    break;
                case State.Approach:
                    Hp--;
                    Dist -= 0.5;
                    Work += 2;
                    if (Dist < 2) next = State.Windup;
                    break;
                case State.Windup:
                    Hp--;
                    if (elapsed >= 0.25) next = State.Hit;
                    break;
                case State.Hit:
                    Hp--;
                    Work += 5;
                    if (elapsed >= 0.125) next = State.Recover;
                    break;
                case State.Recover:
                    Hp--;
                    if (elapsed >= 0.25) next = State.Windup;
                    break;
                default:
                    if (elapsed >= 0.5) (Hp, next) = (200, State.Patrol);
                    break;
            }
            if (Hp <= 0) next = State.Down;
            else if (next == state && next != State.Patrol && next != State.Down && Foe <= 0) (Foe, Dist, next) = (3, 40, State.Patrol);
            if (next == state) return;
            if (next == State.Recover) Foe--;
            (state, elapsed) = (next, 0);
        }
    }

    internal sealed class CourierByHand
    {
        public Body Body = null!;
        public double Route, Work;
        private bool isReturning;

        public void Tick()
        {
            if (!isReturning && Body.Stride(Route) == Status.Success)
            {
                Work += 11;
                isReturning = true;
            }
            if (isReturning && Body.Stride(Route + 9) == Status.Success) isReturning = false;
        }
    }

    internal sealed class HunterByHand
    {
        public Body Body = null!;
        public double Work;
        private Body? target;

        public void Tick()
        {
            Body? best = null;
            double highest = double.NegativeInfinity;
            foreach (Body foe in Body.Foes)
            {
                if (foe.Hp <= 10) continue;
                double x = Body.Position.X - foe.Position.X, y = Body.Position.Y - foe.Position.Y, z = Body.Position.Z - foe.Position.Z;
                double score = 2 * Falling(Math.Sqrt(x * x + y * y + z * z), 200) + Falling(foe.Hp, 100);
                if (foe == target) score += 0.1;
                if (score > highest) (highest, best) = (score, foe);
            }
            target = best;
            Work += best?.Hp ?? 0;
        }

        private static double Falling(double value, double reach) => value <= 0 ? 1 : value >= reach ? 0 : 1 - value / reach;
    }
}
