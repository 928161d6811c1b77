using System;
using System.Collections.Generic;
using My.Game;
using Statewood;

namespace Checks
{
    internal sealed class Foe : Archer.IFoe
    {
        private double hp = 10;

        public Action? OnRead { get; set; }

        public double Hp
        {
            get
            {
                OnRead?.Invoke();
                return hp;
            }
            set => hp = value;
        }

        public Vector Position { get; set; }

        public bool IsDestroyed { get; set; }
    }

    internal sealed class Body : Archer.IHost, Archer.ICancelShoot
    {
        public Body(Archer.Variant variant = Archer.Variant.Base) => Archer = Archer.Create(this, variant);

        public Archer Archer { get; }

        public List<Foe> InSight { get; set; } = new List<Foe> { new Foe() };

        /// <summary>In place of <see cref="InSight"/>, as another sort of list.</summary>
        public IReadOnlyList<Foe?>? Listed { get; set; }

        public Func<bool> Ready { get; set; } = () => true;

        public Func<TaskRun, Work> Shooting { get; set; } = _ => Status.Running;

        public int Polls { get; private set; }

        public int Cancels { get; private set; }

        public IReadOnlyList<Archer.IFoe?> Foes() => Listed ?? InSight;

        public bool IsReady() => Ready();

        public Work Shoot(TaskRun task, Archer.IFoe? at)
        {
            Polls++;
            return Shooting(task);
        }

        public void CancelShoot(TaskRun task, Archer.IFoe? at) => Cancels++;

        public Body Started(int ticks = 0)
        {
            Archer.Start(seed: 1);
            return Ticked(ticks);
        }

        public Body Ticked(int ticks = 1)
        {
            for (int tick = 0; tick < ticks; tick++) Archer.Tick(0.1);
            return this;
        }
    }
}
