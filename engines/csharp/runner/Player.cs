using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Statewood.Internal;

namespace Statewood.Runner
{
    /// <summary>A game that does as its inputs say, and prints all that happens, as conformance/README.md describes.</summary>
    internal sealed class Player
    {
        private readonly TextWriter output;
        private readonly Func<Host>[] graphs;
        private readonly Func<GameObject> newObject;
        private readonly Queue<List<object?>> inputs;
        private readonly Dictionary<string, Agent> agents = new Dictionary<string, Agent>();
        private readonly Dictionary<Agent, string> names = new Dictionary<Agent, string>();
        private readonly Dictionary<string, Group> groups = new Dictionary<string, Group>();
        private readonly Dictionary<string, Squad> squads = new Dictionary<string, Squad>();
        private readonly Dictionary<string, GameObject> objects = new Dictionary<string, GameObject>();
        private readonly bool destroys;
        private List<KeptTrace>? traces;

        private Player(TextWriter output, JsonObject script, Func<Host>[] hosts, Func<GameObject> newObject)
        {
            (this.output, this.newObject) = (output, newObject);
            graphs = Array.ConvertAll(script.Ints("graphs"), index => hosts[index]);
            inputs = new Queue<List<object?>>(script.Each<List<object?>>("inputs"));
            destroys = inputs.Any(input => input[0] is "destroy");
        }

        /// <summary>The arguments are a file with a script on each line, the name of a culture, and "record" for a trace of each agent.</summary>
        public static void PlayAll(Func<Host>[] hosts, Func<GameObject>[] objects, string[] arguments)
        {
            CultureInfo.CurrentCulture = new CultureInfo(arguments[1]);
            if (arguments[1].Length > 0 && CultureInfo.CurrentCulture.NumberFormat.NumberDecimalSeparator == ".")
                throw new InvalidOperationException($"This runtime lacks the culture {arguments[1]}.");
            using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16);
            int at = 0;
            foreach (string line in File.ReadLines(arguments[0]))
                new Player(output, (JsonObject)Json.Parse(line)!, hosts, objects[at++]) { traces = arguments[2] == "record" ? new List<KeptTrace>() : null }.Play();
        }

        /// <summary>False leaves it to the preview. The agent and the task are those that are asking.</summary>
        public bool Ask(object?[] question, Agent? agent, TaskRun? task, out object? answer)
        {
            Print(question);
            answer = null;
            while (inputs.Count > 0)
            {
                List<object?> input = Take();
                if (input[0] is "throw") throw new InvalidOperationException("thrown by the case");
                if (input[0] is "preview") return false;
                if (input[0] is "return")
                {
                    answer = FromJson(input.ElementAtOrDefault(1));
                    break;
                }
                Do(input, agent, task);
            }
            return true;
        }

        private static object? ToJson(object? value) => value switch
        {
            double number when Numbers.Spell(number) is string spelled => new JsonObject { { "number", spelled } },
            GameObject held => new JsonObject { { "ref", held.Name } },
            Vector vector => ToJson(new[] { vector.X, vector.Y, vector.Z }),
            IMapView view => ToJson(view.Entries),
            string or JsonObject => value,
            IEnumerable items => items.Cast<object?>().Select(ToJson).ToList(),
            _ => value,
        };

        private static string? SaveRef(object held) => (held as GameObject)?.Name;

        /// <summary>A seed is an int in C#, so the runner does what JavaScript's <c>spawn</c> does with a fraction.</summary>
        private static int Seed(double given) => unchecked((int)(long)given ^ (int)(long)(given % 1 * 4294967296.0));

        private static Status ResultFor(object? word) => Agent.StatusFor(word) ?? default;

        private void Play()
        {
            try
            {
                while (inputs.Count > 0 && !(inputs.Peek()[0] is "return" or "throw" or "preview")) Do(Take(), null, null);
            }
            catch (Exception thrown)
            {
                Print("crashed", thrown.ToString());
            }
            traces?.ForEach(trace => Print("trace", trace.Write()));
            Print("done");
        }

        private void Print(params object?[] row) => output.WriteLine(Json.Write(ToJson(row)));

        private List<object?> Take()
        {
            Print("next");
            return inputs.Dequeue();
        }

        private GameObject ObjectNamed(string name)
        {
            if (objects.TryGetValue(name, out GameObject? known)) return known;
            GameObject made = objects[name] = newObject();
            (made.Player, made.Name) = (this, name);
            return made;
        }

        private object? RestoreRef(string name) => ObjectNamed(name) is { IsDestroyed: false } found ? found : null;

        private object? FromJson(object? value) => value switch
        {
            List<object?> items => items.ConvertAll(FromJson),
            JsonObject held => held.Has("number") ? held.Number("number") : RestoreRef(held.Text("ref")),
            _ => value,
        };

        private (string, object?)[] FromValues(object? values) => (values as JsonObject ?? new JsonObject()).Select(each => (each.Key, FromJson(each.Value))).ToArray();

        private void Do(List<object?> step, Agent? caller, TaskRun? task)
        {
            try
            {
                if (!DoOnAgent(step) && !DoInGame(step)) DoInCall(step, caller!, task);
            }
            catch (StatewoodException)
            {
                Print("refused");
            }
        }

        private bool DoOnAgent(List<object?> step)
        {
            if (!(step.ElementAtOrDefault(1) is string name && agents.TryGetValue(name, out Agent? agent))) return false;
            string? Text(int at) => step.ElementAtOrDefault(at) as string;
            switch (step[0])
            {
                case "tick": agent.Tick(Number(step[2])); break;
                case "frame": agent.Frame(Number(step[2])); break;
                case "send": agent.Send(Text(2)!, FromValues(step.ElementAtOrDefault(3))); break;
                case "set": agent.Set(Text(2)!, FromJson(step[3]), Text(4)); break;
                case "get": Print("value", agent.Get(Text(2)!, Text(3))); break;
                case "goTo": Print("value", agent.GoTo(Text(2)!, step[3] is true).ToString() is var word ? char.ToLowerInvariant(word[0]) + word.Substring(1) : null); break;
                case "finish": agent.Finish(Text(2), ResultFor(step[3])); break;
                case "stop": agent.Stop(); break;
                case "reset": agent.Reset(); break;
                case "pause": agent.Pause(); break;
                case "resume": agent.Resume(); break;
                case "listen": agent.Changed += change => Print("change", name, change.Exited, change.Entered); break;
                case "look": Print("is", Agent.WordFor(agent.Status), agent.Leaves, Blackboard(agent)); break;
                case "isActive": Print("value", agent.IsActive(Text(2)!)); break;
                case "hasTag": Print("value", agent.HasTag(Text(2)!)); break;
                case "stateTime": Print("value", agent.StateTime(Text(2))); break;
                case "stateTicks": Print("value", agent.StateTicks(Text(2))); break;
                case "snapshot": Print("value", Json.Parse(agent.Save(SaveRef))); break;
                default: return false;
            }
            return true;
        }

        private bool DoInGame(List<object?> step)
        {
            string name = step.ElementAtOrDefault(1) as string ?? "";
            switch (step[0])
            {
                case "squad": squads[name] = step.Count > 2 ? Squad.Restore(Json.Write(step[2]), RestoreRef) : new Squad(); break;
                case "group": groups[name] = new Group(); break;
                case "spawn" or "restore": Launch(name, step); break;
                case "tickGroup":
                    var skipped = (List<object?>)step[4]!;
                    int spread = Number(step[3]) % 1 == 0 ? (int)Number(step[3]) : 0;
                    groups[name].Tick(Number(step[2]), spread, skipped.Count > 0 ? member => !skipped.Contains(names[member]) : null);
                    break;
                case "frameGroup": groups[name].Frame(Number(step[2])); break;
                case "sendGroup": groups[name].Send((string)step[2]!, FromValues(step.ElementAtOrDefault(3))); break;
                case "remove": groups[name].Remove(agents[(string)step[2]!]); break;
                case "setShared": squads[name].Set((string)step[2]!, FromJson(step[3])); break;
                case "snapshotSquad": Print("value", Json.Parse(squads[name].Save(SaveRef))); break;
                case "destroy": ObjectNamed(name).IsDestroyed = true; break;
                default: return false;
            }
            return true;
        }

        private void DoInCall(List<object?> step, Agent caller, TaskRun? task)
        {
            switch (step[0])
            {
                case "raise": caller.Raise((string)step[1]!, FromValues(step.ElementAtOrDefault(2))); break;
                case "after": caller.SendAfter(Number(step[1]), (string)step[2]!, FromValues(step.ElementAtOrDefault(3))); break;
                case "end" when task is TaskRun run: run.Finish(ResultFor(step[1])); break;
                case "end": caller.FinishCaller(ResultFor(step[1])); break;
                case "random": Print("value", caller.NextRandom()); break;
                default: throw new InvalidOperationException($"There is no step {Json.Write(step)}.");
            }
        }

        private double Number(object? value) => FromJson(value) as double? ?? double.NaN;

        private static JsonObject Blackboard(Agent agent)
        {
            var values = new JsonObject();
            foreach (Variable each in agent.Tables.Variables.Where(each => each.Node == null)) values[each.Name] = ToJson(agent.Get(each.Name));
            return values;
        }

        private void Launch(string name, List<object?> step)
        {
            var options = (JsonObject)step[3]!;
            Host host = graphs[(int)Number(step[2])]();
            Agent agent = host.Create(FromJson(options["owner"]));
            (host.Player, host.Name, host.Agent, names[agent]) = (this, name, agent, name);
            agent.Logged += text => Print("log", name, text);
            agent.Failed += error => Print("error", name, error.Node, error.Hook, error.Code);
            if (agent.Has(Mode.Previews)) agent.More.StandIn = host;
            if (destroys) agent.IsDestroyed = held => held is GameObject { IsDestroyed: true };
            Group? group = options.OptionalText("group") is string groupName ? groups[groupName] : null;
            Squad? squad = options.OptionalText("squad") is string squadName ? squads[squadName] : null;
            agents.TryGetValue(name, out Agent? earlier);
            agents[name] = agent;
            try
            {
                foreach ((string variable, object? value) in FromValues(options["blackboard"])) agent.Set(variable, value);
                if (step[0] is "spawn") agent.Start(Seed(options.Number("seed")), options.OptionalText("start"), group, squad);
                else
                {
                    Dictionary<string, string>? renamed = options.Child("renamed")?.ToDictionary(each => each.Key, each => (string)each.Value!);
                    Print("mismatches", agent.Restore(step[4] as string ?? Json.Write(step[4]), RestoreRef, group, squad, renamed).Select(each => each.Code));
                }
                traces?.Add(new KeptTrace(agent));
            }
            catch (StatewoodException) when (earlier != null)
            {
                agents[name] = earlier;
                throw;
            }
        }
    }
}
