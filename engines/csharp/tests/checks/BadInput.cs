using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using My.Game;
using Statewood;
using static Checks.Program;

namespace Checks
{
    internal static class BadInput
    {
        public static void WithoutAHandlerAnErrorIsThrownWhenTheTickHasEnded()
        {
            Body body = new Body { Ready = () => throw new InvalidOperationException("no bow") }.Started();
            var error = (AgentException)Refused("game-threw", () => body.Ticked());
            Equal(("Watch", "when", "Watch › transition 1 › when: no bow"), (error.Node, error.Hook, error.Message));
            body.Ready = () => true;
            Equal((Archer.State.Shoot, 2L), (body.Ticked().Archer.CurrentState, body.Archer.Ticks));
        }

        public static void AnAnswerWithNoMeaningCountsAsThrown()
        {
            Refused("game-threw", () => new Body { InSight = null! }.Started(1));
            Refused("game-threw", () => new Body { Shooting = _ => default }.Started(2));
            Refused("game-threw", () => new Body { Shooting = _ => Status.Stopped }.Started(2));
        }

        public static void AListThatShrinksUnderAQueryCountsAsThrown()
        {
            var body = new Body { InSight = { new Foe { Hp = 3 } } };
            body.InSight[0].OnRead = () => body.InSight.RemoveRange(1, body.InSight.Count - 1);
            var error = (AgentException)Refused("game-threw", () => body.Started(1));
            Equal(("Watch", "update", true), (error.Node, error.Hook, body.Archer.Target == null));
            Equal(true, body.Ticked().Archer.Target == body.InSight[0]);
        }

        public static void AWrongCallIsRefusedAndChangesNothing()
        {
            Archer archer = new Body().Archer;
            Refused("not-started", () => archer.Tick(0.1));
            Refused("unknown-state", () => archer.Start(state: "Shot"));
            Refused("unknown-function", () => archer.UsePreviews("IsRedy"));
            archer.Start();
            string before = archer.Save();
            Refused("started", () => archer.Start());
            Refused("wrong-type", () => archer.Tick(double.NaN));
            Refused("wrong-type", () => archer.Tick(-1));
            Refused("wrong-type", () => archer.Set("hp", "many"));
            Refused("wrong-type", () => archer.Title = null!);
            Refused("unknown-variable", () => archer.Set("hpp", 1));
            Refused("near-miss", () => archer.Send("hit", ("damge", 1)));
            Refused("outside-call", () => archer.FinishCaller());
            Equal(before, archer.Save());
        }

        public static void OutputOfAnotherVersionSaysToBuildAgain() =>
            Equal(true, Refused("other-version", () => Older.Create()).Message.EndsWith("Build it again.", StringComparison.Ordinal));

        public static void ADamagedSnapshotIsRefusedOrRuns()
        {
            Body first = new Body().Started(3);
            first.Archer.SendHit(2, first.InSight[0]);
            string saved = first.Archer.Save(_ => "foe");
            IEnumerable<string> cut = Enumerable.Range(0, saved.Length / 7).Select(at => saved.Substring(0, at * 7));
            IEnumerable<string> changed = Regex.Matches(saved, "\"[^\"]*\"|-?[0-9.]+|true|false|\\[\\]").Cast<Match>().SelectMany(part =>
                new[] { "null", "-1", "1e99", "0.5", "7", "\"\"", "\"Watch\"", "\"string\"", "[[]]", "{}" }.Select(other => saved.Remove(part.Index, part.Length).Insert(part.Index, other)));
            int refused = 0, restored = 0;
            foreach (string text in cut.Concat(changed).Append(new string('[', 100000)))
            {
                var body = new Body();
                body.Archer.Failed += _ => { };
                try
                {
                    body.Archer.Restore(text, _ => body.InSight[0]);
                    restored++;
                }
                catch (StatewoodException error) when (error.Code is "bad-snapshot" or "newer-version")
                {
                    body.Archer.Start();
                    refused++;
                }
                body.Ticked(3).Archer.Save();
            }
            Equal(true, refused > 1000 && restored > 100);
            Equal("This snapshot is damaged: snapshot › states › 2 › ticks has to be a whole number.",
                Refused("bad-snapshot", () => new Body().Archer.Restore(saved.Replace("\"ticks\":2,", "\"ticks\":\"2\","))).Message);
            Equal(0, new Body().Archer.Restore("\uFEFF" + saved.Replace(",\"", ",\r\n  \""), _ => new Foe()).Count);
        }
    }
}
