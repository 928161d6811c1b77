using System;
using System.Collections.Generic;
using System.Linq;
using My.Game;
using Statewood;
using static Checks.Program;

namespace Checks
{
    internal static class Costs
    {
        /// <summary>Both runtimes have it, though .NET Standard 2.0 does not.</summary>
        private static readonly Func<long> Allocated = (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread")!.CreateDelegate(typeof(Func<long>));

        public static void ASteadyTickMakesNoGarbage()
        {
            var group = new Group();
            List<Foe> foes = Enumerable.Range(0, 20).Select(at => new Foe { Hp = at }).ToList();
            List<Body> bodies = Enumerable.Range(0, 10).Select(at => new Body { InSight = foes.GetRange(at / 2, 10), Shooting = task => task.Time > 0.2 ? Status.Success : Status.Running }).ToList();
            int changes = 0;
            foreach (Body body in bodies)
            {
                // One that looks for destroyed objects copies the game's list, and the others read it in place.
                if (bodies.IndexOf(body) % 2 == 0) body.Archer.IsDestroyed = held => held is Foe { IsDestroyed: true };
                body.Archer.Changed += change => changes += change.Entered.Count;
                body.Archer.Start(seed: 1, group: group);
            }
            long Play(int ticks)
            {
                long before = Allocated();
                for (int tick = 0; tick < ticks; tick++)
                {
                    bodies[tick % 10].Archer.SendHit(1, foes[0]);
                    bodies[tick % 7].Archer.Send(Archer.Event.Rest);
                    bodies[0].Archer.Hp = bodies[1].Archer.CurrentState == Archer.State.Shoot ? 5 : bodies[1].Archer.StateTime();
                    group.Tick(0.1);
                    group.Frame(0.1);
                }
                return Allocated() - before;
            }
            Equal(true, Play(700) > 0);
            Equal(0, Play(700));
            Equal(true, changes > 1000 && bodies.Sum(body => body.Archer.Shots) > 100 && bodies.Sum(body => body.Cancels) > 100);
        }

        public static void ASoldierTakesAtMost250Bytes()
        {
            var soldiers = new Soldier[20000];
            Soldier.Create().Start();
            long before = GC.GetTotalMemory(true);
            for (int at = 0; at < soldiers.Length; at++)
            {
                soldiers[at] = Soldier.Create();
                soldiers[at].Start();
                soldiers[at].Tick(0.1);
            }
            long bytes = (GC.GetTotalMemory(true) - before) / soldiers.Length;
            GC.KeepAlive(soldiers);
            Equal((bytes, true), (bytes, bytes is > 100 and <= 250));
        }
    }
}
