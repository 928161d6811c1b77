using System;
using Graphs;

/// <summary>A sentry in a corridor. The table decides what he does, and this class does it.</summary>
internal sealed class Sentry : Patrol.IHost
{
    public Sentry() => Brain = Patrol.Create(this);

    public Patrol Brain { get; }

    public double Position { get; set; }

    public double Player { get; set; }

    private double Distance => Math.Abs(Player - Position);

    public bool SeesPlayer() => Distance < 6;

    public bool LostPlayer() => Distance > 9;

    public bool InReach() => Distance < 1;

    public bool OutOfReach() => Distance > 2;

    public void Update(double seconds)
    {
        Brain.Tick(seconds);
        Position += seconds * Brain.CurrentState switch
        {
            Patrol.State.Patrol => -Math.Sign(Position),
            Patrol.State.Chase => 2 * Math.Sign(Player - Position),
            _ => 0,
        };
    }
}
