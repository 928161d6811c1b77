// A player walks up to a sentry and runs away. With --live it goes on in real time, for the editor to watch.
using System;
using System.Threading;
using Statewood;

const double Step = 0.05;
static double PlayerAt(double time) => (time % 16) switch { < 5 and var t => 12 - 2 * t, < 8 => 2, var t => 2 + 5 * (t - 8) };

var sentry = new Sentry();
sentry.Brain.Start();

if (args is { Length: > 0 } && args[0] == "--live")
{
    using var live = new LiveLink("Corridor", control: true);
    live.Add(sentry.Brain, "Sentry");
    for (; ; Thread.Sleep(TimeSpan.FromSeconds(Step)))
    {
        live.Update();
        sentry.Player = PlayerAt(sentry.Brain.Time);
        if (!live.IsPaused) sentry.Update(Step);
    }
}

string shown = "";
for (int tick = 0; tick < 300; tick++)
{
    if (tick == 140)
    {
        string saved = sentry.Brain.Save();
        sentry = new Sentry { Position = sentry.Position };
        sentry.Brain.Restore(saved);
        Console.WriteLine($"saved and restored in {sentry.Brain.CurrentState}");
    }
    sentry.Player = PlayerAt(sentry.Brain.Time);
    sentry.Update(Step);
    if (shown != sentry.Brain.ActivePath) Console.WriteLine($"tick {sentry.Brain.Ticks}: {shown = sentry.Brain.ActivePath}");
}
