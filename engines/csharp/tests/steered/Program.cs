// The patrol sample's sentry, steered through the standard input and observed through the output.
using System;
using System.Collections.Concurrent;
using System.Globalization;
using System.Threading;
using Statewood;

var moves = new ConcurrentQueue<string>();
new Thread(() => { while (Console.ReadLine() is string line) moves.Enqueue(line); }) { IsBackground = true }.Start();

var saved = new Sentry { Player = 100 };
saved.Brain.Start();
saved.Brain.Alarms = 2;
saved.Update(1);
var sentry = new Sentry { Player = 100 };
sentry.Brain.Restore(saved.Brain.Save());

using var live = new LiveLink("Corridor", control: true, port: int.Parse(args[0], CultureInfo.InvariantCulture));
live.Add(sentry.Brain, "Sentry");
for (; ; Thread.Sleep(20))
{
    live.Update();
    if (moves.TryDequeue(out string? place)) sentry.Player = int.Parse(place, CultureInfo.InvariantCulture);
    if (!live.IsPaused) sentry.Update(0.02);
    Graphs.Patrol brain = sentry.Brain;
    Console.WriteLine(FormattableString.Invariant($"[\"{brain.CurrentState}\", {brain.Ticks}, {brain.Alarms}, {brain.Patience}, {(live.IsPaused ? 1 : 0)}]"));
}
