// Races each built graph against the same AI by hand. bench/csharp.ts builds and runs it.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Graphs;
using Statewood;

namespace Bench
{
    /// <summary>Some characters with one AI. Their work depends on every decision that they made.</summary>
    internal sealed class Crowd
    {
        public Action Tick = null!;
        public Func<double> Work = null!;
    }

    internal static class Program
    {
        private const double Dt = 1.0 / 64;
        private const int Rounds = 60;

        private static void Main(string[] arguments)
        {
            Console.WriteLine(System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription);
            foreach (string name in arguments.Skip(1))
            {
                foreach (int count in new[] { 100, 100000 })
                {
                    double[][] values = File.ReadLines(Path.Combine(arguments[0], name + ".txt")).Take(count)
                        .Select(line => line.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries).Select(each => (double)int.Parse(each)).ToArray()).ToArray();
                    Race(name, values);
                }
            }
        }

        private static Crowd Of<T>(T[] all, Action<T[]> tick, Func<T, double> work) =>
            new Crowd { Tick = () => tick(all), Work = () => all.Select((each, at) => work(each) * (at % 7 + 1)).Sum() };

        private static T Started<T>(T agent) where T : Agent
        {
            agent.Start(seed: 1);
            return agent;
        }

        private static Body[] Bodies(int count)
        {
            List<Body> foes = Enumerable.Range(0, 20).Select(at => new Body { Hp = at * 37 % 100, Position = new Vector(at * 53 % 101, at * 71 % 103) }).ToList();
            return Enumerable.Range(0, count).Select(at => new Body { Foes = foes, Position = new Vector(at * 29 % 97, at * 43 % 89) }).ToArray();
        }

        private static Crowd ByHand(string name, double[][] values, Body[] bodies) => name switch
        {
            "Soldier" => Of(
                Array.ConvertAll(values, given => new SoldierByHand { Sight = given[0], Hp = given[1], OrcHp = given[2], OrcDist = given[3] }),
                all => { foreach (SoldierByHand each in all) each.Tick(); },
                each => each.Work),
            "Fighter" => Of(
                Array.ConvertAll(values, given => new FighterByHand { Dist = given[0], Hp = given[1], Foe = given[2] }),
                all => { foreach (FighterByHand each in all) each.Tick(Dt); },
                each => each.Work),
            "Courier" => Of(
                values.Select((given, at) => new CourierByHand { Body = bodies[at], Route = given[0] }).ToArray(),
                all => { foreach (CourierByHand each in all) each.Tick(); },
                each => each.Work),
            _ => Of(Array.ConvertAll(bodies, body => new HunterByHand { Body = body }), all => { foreach (HunterByHand each in all) each.Tick(); }, each => each.Work),
        };

        private static Crowd Built(string name, double[][] values, Body[] bodies) => name switch
        {
            "Soldier" => Of(
                Array.ConvertAll(values, given =>
                {
                    Soldier made = Started(Soldier.Create());
                    (made.Sight, made.Hp, made.OrcHp, made.OrcDist) = (given[0], given[1], given[2], given[3]);
                    return made;
                }),
                all => { foreach (Soldier each in all) each.Tick(Dt); },
                each => each.Work),
            "Fighter" => Of(
                Array.ConvertAll(values, given =>
                {
                    Fighter made = Started(Fighter.Create());
                    (made.Dist, made.Hp, made.Foe) = (given[0], given[1], given[2]);
                    return made;
                }),
                all => { foreach (Fighter each in all) each.Tick(Dt); },
                each => each.Work),
            "Courier" => Of(
                values.Select((given, at) =>
                {
                    Courier made = Started(Courier.Create(bodies[at]));
                    made.Route = given[0];
                    return made;
                }).ToArray(),
                all => { foreach (Courier each in all) each.Tick(Dt); },
                each => each.Work),
            _ => Of(Array.ConvertAll(bodies, body => Started(Hunter.Create(body, body))), all => { foreach (Hunter each in all) each.Tick(Dt); }, each => each.Work),
        };

        private static void Race(string name, double[][] values)
        {
            int count = values.Length, ticks = Math.Max(1, (name == "Hunter" ? 5000 : 200000) / count);
            Crowd byHand = ByHand(name, values, Bodies(count));
            Body[] bodies = Bodies(count);
            long before = GC.GetTotalMemory(true);
            Crowd built = Built(name, values, bodies);
            double bytes = (GC.GetTotalMemory(true) - before) / (double)count - IntPtr.Size;
            double Time(Crowd crowd)
            {
                long start = Stopwatch.GetTimestamp();
                for (int tick = 0; tick < ticks; tick++) crowd.Tick();
                return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / ticks / count;
            }
            // Long enough for the runtime to compile both at its highest tier.
            for (var warming = Stopwatch.StartNew(); warming.ElapsedMilliseconds < 2500;) _ = Time(byHand) + Time(built);
            var rounds = new List<(double ByHand, double Built)>(Rounds);
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            while (rounds.Count < Rounds) rounds.Add((Time(byHand), Time(built)));
            double garbage = (GC.GetAllocatedBytesForCurrentThread() - allocated) / (double)Rounds / ticks / count;
            // A round that was interrupted is slow, and none is ever too fast.
            double Quick(IEnumerable<double> times) => times.OrderBy(time => time).ElementAt(Rounds / 5);
            Console.WriteLine(FormattableString.Invariant(
                $"{name} {count} {Quick(rounds.Select(each => each.ByHand))} {Quick(rounds.Select(each => each.Built))} {bytes} {garbage} {byHand.Work() == built.Work()}"));
        }
    }
}
