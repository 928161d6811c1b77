using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using My.Game;
using Statewood;
using Statewood.Internal;
using static Checks.Program;

namespace Checks
{
    internal static class Api
    {
        public static void PropertiesHaveTheVariantsValuesAndTheGamesTypes()
        {
            Archer archer = new Body(Archer.Variant.Veteran).Started().Archer;
            Equal((12.0, new Vector(1, 2), "archer"), (archer.Range, archer.Home, archer.Title));
            Foe first = new Foe(), second = new Foe();
            var seen = new List<Foe> { first, second };
            (archer.Seen, archer.Hate, archer.Time_, archer.Class, archer.生命) = (seen, new Dictionary<Archer.IFoe, double> { [second] = 4 }, 5, true, 6);
            seen.Clear();
            archer.SendHit(3, first);
            archer.Tick(0.1);
            Equal(true, archer.Seen.SequenceEqual(new[] { first, second }));
            Equal(true, archer.Hate.Keys.SequenceEqual(new[] { second, first }));
            Equal((27.0, 3.0, 1.0), (archer.Hp, archer.Hate[first], archer.Hits));
            Equal((5.0, true, 6.0), ((double)archer.Get("time_")!, (bool)archer.Get("class")!, (double)archer.Get("生命")!));
        }

        public static void AConstIsSetBeforeTheStartAndLastsThroughAReset()
        {
            var body = new Body();
            (body.Archer.Range, body.Archer.Hp) = (1, 7);
            body.Started(2).Archer.Hp = 2;
            Equal(Archer.State.Watch, body.Archer.CurrentState);
            Refused("assigns-const", () => body.Archer.Range = 9);
            body.Archer.Reset();
            Equal((1.0, 7.0, 0L), (body.Archer.Range, body.Archer.Hp, body.Archer.Ticks));
        }

        public static void AQueryFindsTheSameInEverySortOfList()
        {
            Foe strong = new Foe { Hp = 9 }, weakest = new Foe { Hp = 2 }, next = new Foe { Hp = 5 };
            var body = new Body { Ready = () => false };
            body.Started();
            foreach (Func<object, bool>? isDestroyed in new Func<object, bool>?[] { null, _ => false })
            {
                body.Archer.IsDestroyed = isDestroyed;
                foreach (Func<Foe?[], IReadOnlyList<Foe?>> list in new Func<Foe?[], IReadOnlyList<Foe?>>[] { all => all.ToList(), all => all, Array.AsReadOnly })
                {
                    body.Listed = list(new[] { strong, weakest, next });
                    Equal(true, body.Ticked().Archer.Target == weakest);
                    body.Listed = list(new[] { next, strong });
                    Equal(true, body.Ticked().Archer.Target == next);
                    body.Listed = list(Array.Empty<Foe>());
                    Equal(true, body.Ticked().Archer.Target == null);
                }
            }
        }

        public static void StatesAndEventsAreEnums()
        {
            Archer archer = new Body().Started(1).Archer;
            Equal((true, false), (archer.IsActive(Archer.State.Shoot), archer.IsActive(Archer.State.Watch)));
            Equal(GoToResult.Moved, archer.GoTo(Archer.State.失手));
            Equal("失手", archer.ActivePath);
            archer.GoTo(Archer.State.Shoot);
            var entered = new List<string>();
            archer.Changed += change => entered.AddRange(change.Entered);
            archer.Send(Archer.Event.Rest);
            archer.Tick(0.1);
            Equal("Watch", entered[0]);
        }

        public static void PreviewsStandInForWhatIsNotWrittenYet()
        {
            var body = new Body { Ready = () => throw new NotImplementedException() };
            body.Archer.UsePreviews(nameof(Body.IsReady));
            Equal((Archer.State.Shoot, 1), (body.Started(2).Archer.CurrentState, body.Polls));
            Archer alone = Archer.CreateWithPreviews();
            alone.Start();
            alone.Tick(0.1);
            Equal(Archer.State.Watch, alone.CurrentState);
        }

        public static void ADestroyedObjectIsNullAndFreesItsClaim()
        {
            Body body = new Body(), other = new Body { InSight = body.InSight };
            var squad = new Squad();
            body.Archer.IsDestroyed = held => held is Foe { IsDestroyed: true };
            foreach (Body each in new[] { body, other }) each.Archer.Start(squad: squad);
            Equal((Archer.State.Shoot, Archer.State.Watch), (body.Ticked().Archer.CurrentState, other.Ticked().Archer.CurrentState));
            body.InSight[0].IsDestroyed = true;
            Equal(null, body.Archer.Target);
            body.Ticked();
            Equal(Archer.State.Shoot, other.Ticked().Archer.CurrentState);
            other.Archer.Forget(body.InSight[0]);
            Equal(null, other.Archer.Target);
        }

        public static void GroupsOnThreadsRunAsTheyDoInTurn()
        {
            static string Play(int seed)
            {
                var group = new Group();
                List<Foe> foes = Enumerable.Range(0, 30).Select(at => new Foe { Hp = at }).ToList();
                for (int at = 0; at < 40; at++)
                    new Body { InSight = foes.GetRange(at % 20, 10), Shooting = task => task.Time > 0.2 ? Status.Success : Status.Running }.Archer.Start(seed * 100 + at, group: group);
                for (int tick = 0; tick < 500; tick++)
                {
                    group.Send("hit", ("damage", 0.1), ("by", foes[tick % 30]));
                    group.Tick(0.1);
                }
                return string.Concat(group.Select(agent => agent.Save(foe => Json.Write(foes.IndexOf((Foe)foe)))));
            }
            var played = new string[4];
            List<Thread> threads = played.Select((_, at) => new Thread(() => played[at] = Play(at))).ToList();
            threads.ForEach(thread => thread.Start());
            threads.ForEach(thread => thread.Join());
            Equal(true, played.SequenceEqual(Enumerable.Range(0, 4).Select(Play)));
            Equal(4, played.Distinct().Count());
        }

        public static void ASquadsTraceAndASaveAreWritten()
        {
            var squad = new Squad();
            List<Foe> foes = new List<Foe> { new Foe(), new Foe { Hp = 3 } };
            using var trace = new KeptTrace(squad, seconds: 30);
            List<Body> bodies = Enumerable.Range(0, 3).Select(_ => new Body { InSight = foes, Shooting = task => task.Time > 0.2 ? Status.Success : Status.Running }).ToList();
            bodies.ForEach(body => body.Archer.Start(seed: 1, squad: squad));
            for (int tick = 0; tick < 1000; tick++)
            {
                if (tick % 7 == 0) bodies[tick % 3].Archer.SendHit(1.0 / 3, foes[0]);
                bodies.ForEach(body => body.Ticked());
            }
            File.WriteAllText(Path.Combine(Folder, "squad.trace.json"), trace.Write());
            File.WriteAllText(Path.Combine(Folder, "saved.json"), bodies[0].Archer.Save(foe => "foe " + Json.Write(foes.IndexOf((Foe)foe))));
        }

        /// <summary>Each line has the bits of a double, a text that has to read as it, and JavaScript's own text for it.</summary>
        public static void NumbersAreReadAndWrittenAsJavaScriptDoes()
        {
            foreach (string[] line in File.ReadLines(Path.Combine(Folder, "numbers.txt")).Select(line => line.Split(' ')))
            {
                long bits = Convert.ToInt64(line[0], 16);
                Equal((line[1], bits), (line[1], BitConverter.DoubleToInt64Bits((double)Json.Parse(line[1])!)));
                Equal(line[2], Numbers.Print(BitConverter.Int64BitsToDouble(bits)));
            }
        }
    }
}
