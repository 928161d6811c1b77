#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Puts a checked snapshot into an agent's blank fields, as far as it fits.</summary>
    internal sealed class Refill
    {
        private readonly Agent agent;
        private readonly Tables tables;
        private readonly JsonObject saved;
        private readonly Renames renames;
        private readonly HashSet<Cell> inUse;
        private readonly Fit fit;
        private readonly List<Mismatch> mismatches;

        public Refill(Agent agent, JsonObject saved, Renames renames, HashSet<Cell> inUse)
        {
            (this.agent, tables, this.saved, this.renames, this.inUse) = (agent, agent.Tables, saved, renames, inUse);
            fit = new Fit(tables, saved, renames);
            mismatches = renames.Doubts.ToList();
        }

        public HashSet<Node> Path => fit.Path;

        /// <summary>Each once: a state and the action that stands for its task have one id.</summary>
        public IReadOnlyList<Mismatch> Mismatches(IEnumerable<Mismatch> more) => mismatches.Concat(more).GroupBy(each => each.Message).Select(same => same.First()).ToList();

        public void All()
        {
            NoteOtherGraph();
            foreach (JsonObject each in saved.Children("variables")) PutVariable(each, FindVariable(each));
            foreach (JsonObject each in saved.Children("caches")) PutCache(each);
            PutEvents();
            foreach (JsonObject each in saved.Children("history")) PutHistory(each.Text("id"), each.Text("child"));
            foreach (JsonObject each in saved.Children("cooldowns"))
                if (tables.FindNode(renames.Node(each.Text("key")))?.Cooldown is Clock cooldown) PutClock(cooldown, each);
            List<JsonObject> states = saved.Children("states").Where(fit.Nodes.ContainsKey).ToList(), running = saved.Children("running").Where(fit.Nodes.ContainsKey).ToList();
            List<List<Clock>> newClocks = states.ConvertAll(each => PutState(each, fit.Nodes[each]));
            foreach (JsonObject each in running) PutTreeNode(each, fit.Nodes[each]);
            // A node whose claim is new, or has another sort of key, takes it now. Limits count for neither.
            states.Concat(running).Select(each => fit.Nodes[each]).Where(node => node.Claim != null && !PutClaim(node)).ToList().ForEach(agent.TakeNewClaim);
            for (int at = 0; at < states.Count; at++)
                foreach (Clock clock in newClocks[at]) StartClock(fit.Nodes[states[at]], clock);
            PutOrigin();
            NoteLostStates();
            foreach (JsonObject each in saved.Children("running").Where(each => !fit.Dissolved.Contains(each.Text("id")))) PutTask(each);
            foreach (JsonObject each in saved.Children("delayed")) PutDelayed(each);
            NoteJavaScript();
        }

        private static bool IsInside(string id, string link) => id.StartsWith(link + "/", StringComparison.Ordinal);

        private static bool Matches(string pattern, string name) => pattern == "*" || pattern == name || name.StartsWith(pattern + ".", StringComparison.Ordinal);

        private void Note(string code, string? node, string message) => mismatches.Add(new Mismatch(code, node, message));

        private void LeaveOut(string name, string? node = null) => Note("no-longer-fits", node, $"\"{name}\" no longer fits the graph, so it was left out.");

        private void NoteOtherGraph()
        {
            JsonObject mounts = saved.Child("mounts") ?? new JsonObject();
            foreach (string id in mounts.Children("added").Select(each => each.Child("node")!.Text("id")).Concat(mounts.Each<string>("removed")))
                Note("lost-mount", null, $"\"{id}\" was mounted or unmounted, which only JavaScript can do.");
            if (saved.Has("variants") && !saved.Each<string>("variants").SequenceEqual(tables.Variants))
                Note("other-variant", null, $"It was saved with the variants {Json.Write(saved["variants"])}, and is restored with {Json.Write(tables.Variants)}.");
        }

        private void NoteLostStates()
        {
            List<JsonObject> states = saved.Children("states").ToList();
            for (int at = 1; at < states.Count; at++)
            {
                // The root behind a link goes when its states move out, and nothing is lost with it.
                string id = states[at].Text("id"), outer = states[at - 1].Text("id");
                bool isShell = at + 1 < states.Count && IsInside(id, outer) && IsInside(states[at + 1].Text("id"), outer) && fit.Nodes.ContainsKey(states[at + 1]);
                if (!fit.Nodes.ContainsKey(states[at]) && !isShell) LeaveOut(id);
            }
        }

        private void NoteJavaScript()
        {
            foreach (JsonObject each in saved.Children("instances").Where(each => each.Has("saved") || each.Has("fields"))) LeaveOut(each.Text("id"));
            foreach (JsonObject each in saved.Children("callbacks"))
                Note("lost-callback", each.Text("node"), $"JavaScript had given \"{each.Text("name")}\" a function, which a snapshot cannot keep.");
        }

        /// <summary>Where a node's context and history may be now. A link and the root behind it hand them to each other.</summary>
        private string[] Holders(string savedId)
        {
            string id = renames.Node(savedId);
            Node? node = tables.FindNode(id);
            return node?.IsLink == true ? new[] { id, node.Children[0].Id } : node == null && Renames.Outer(id) is string link ? new[] { id, link } : new[] { id };
        }

        private Variable? FindVariable(JsonObject value) => value.OptionalText("node") is string node
            ? Holders(node).Select(id => tables.FindVariable(renames.Context(value.Text("name"), id), id)).FirstOrDefault(each => each != null)
            : tables.FindVariable(renames.Variable(value.Text("name")));

        private void PutVariable(JsonObject value, Variable? variable)
        {
            Cell? cell = variable?.Shared >= 0 ? agent.SharedCell(variable.Shared) : null;
            bool isInUse = cell != null && inUse.Contains(cell);
            if (isInUse) value["lost"] = false;
            if (variable == null || !fit.CarriesOver(value, variable.Type)) LeaveOut(value.Text("name"), value.OptionalText("node"));
            else if (cell?.Type.Kind == Kind.Flag && value.Each<double>("counts").ToArray() is { Length: 2 } counts)
            {
                // If the flag has moved on since the save, it is seen as a newcomer sees it.
                if (isInUse && counts[0] != cell.Number) return;
                (cell.Number, cell.Cleared) = (counts[0], Math.Max(Math.Min(cell.Cleared, Math.Abs(counts[0])), counts[1]));
                agent.Put(variable.Fields[0], counts[1]);
            }
            else if (!isInUse) agent.WriteVariable(variable, value["value"]);
        }

        private void PutCache(JsonObject kept)
        {
            JsonObject clock = kept.Child("clock")!, result = kept.Child("result")!;
            Cache? cache = Array.Find(tables.Caches, each => each.Clock.Key == clock.Text("key"));
            // A condition and a query are not the same thing, whatever their names.
            if (cache == null || !fit.CarriesOver(result, cache.Result.Type) || kept.Has("totals") != cache.Totals >= 0) return;
            if (cache.Totals >= 0)
            {
                var totals = new Items<double>(kept.Each<object>("totals").Select(each => DataType.DecodeNumber(each)!.Value).ToArray());
                if (totals.Count != ((Collection)result["value"]!).Count) return;
                agent.Put(cache.Totals, totals);
            }
            PutClock(cache.Clock, clock);
            PutVariable(result, cache.Result);
        }

        private void PutEvents()
        {
            foreach (JsonObject each in saved.Children("events"))
            {
                agent.WaitingEvents().Add(ToMessage(each));
                agent.Mark(Mode.HasEvents, true);
            }
            foreach (JsonObject each in saved.Children("raised"))
            {
                agent.Inbox.Raised.Enqueue(ToMessage(each));
                agent.Mark(Mode.HasRaised, true);
            }
        }

        private Message ToMessage(JsonObject kept)
        {
            Message message = agent.Inbox.Make(tables.EventNamed(kept.Text("name")));
            if (kept.Is("heard") && !message.Type.IsHandled) LeaveOut(message.Type.Name);
            foreach (JsonObject field in kept.Children("payload"))
            {
                int index = tables.PayloadField(field.Text("name"));
                if (index >= 0 && fit.CarriesOver(field, tables.PayloadFields[index].Type)) message.WithBoxed(index, tables.PayloadFields[index].Type, field["value"]);
                else LeaveOut($"{message.Type.Name}.{field.Text("name")}");
            }
            if (kept.Has("until")) (message.IsBuffered, message.Until) = (true, kept.Number("until"));
            return message;
        }

        private void PutHistory(string id, string child)
        {
            Node? state = tables.FindNode(renames.Node(child));
            if (state is { IsState: true, Parent: Node parent } && Holders(id).Contains(parent.Id))
            {
                if (parent.History >= 0) agent.IntIn(parent.History) = state.Tag;
            }
            // A link that is no longer one remembers nothing but the root that was behind it.
            else if (state != null || !IsInside(child, id) || saved.Children("history").All(each => each.Text("id") != child)) LeaveOut(child, id);
        }

        private void PutClock(Clock clock, JsonObject kept)
        {
            agent.Put(clock.Due, kept.Number("due"));
            agent.Put(clock.Length, kept.Number("length"));
        }

        /// <summary>Returns the clocks that the state did not have before, and that start when it is entered.</summary>
        private List<Clock> PutState(JsonObject kept, Node state)
        {
            agent.IntIn(state.Lane) = state.Tag + (int)(Agent.StatusFor(kept["result"]) ?? 0);
            agent.IntIn(state.Ticks) = kept.Int("ticks");
            agent.Put(state.EnteredAt, kept.Number("enteredAt"));
            if (state.Previous >= 0) agent.Put(state.Previous, kept.OptionalText("previous") is { Length: > 0 } previous ? renames.Node(previous) : "");
            if (state.Parent?.History >= 0) agent.IntIn(state.Parent.History) = state.Tag;
            List<Clock> unmatched = state.Clocks.ToList();
            List<JsonObject> unused = kept.Children("clocks").ToList();
            unmatched.ForEach(clock => agent.Put(clock.Due, double.NaN));
            foreach (string by in new[] { "key", "position" })
            {
                ILookup<string?, JsonObject> index = unused.ToLookup(each => each.OptionalText(by));
                unmatched.RemoveAll(clock =>
                {
                    JsonObject? match = index[by == "key" ? clock.Key : clock.Position].LastOrDefault();
                    if (match != null && unused.Remove(match)) PutStateClock(state, clock, match);
                    return match != null;
                });
            }
            foreach (JsonObject each in unused.Where(each => each.Has("event"))) LeaveOut(each.Child("event")!.Text("name"), kept.Text("id"));
            return unmatched.FindAll(clock => clock.Hook != "for" && clock.Hook != "delay");
        }

        private void PutStateClock(Node state, Clock clock, JsonObject kept)
        {
            if (clock.ArmedBy < 0) PutClock(clock, kept);
            else if (kept.Child("event") is JsonObject armedBy)
            {
                // An edit may have put a transition for another event in an armed one's place.
                if (!clock.Events.Any(pattern => Matches(pattern, armedBy.Text("name")))) LeaveOut(armedBy.Text("name"), state.Id);
                else
                {
                    PutClock(clock, kept);
                    agent.Put(clock.ArmedBy, Message.Keep(ToMessage(armedBy)));
                }
            }
        }

        /// <summary>A clock that an edit added counts from when its state was entered.</summary>
        private void StartClock(Node state, Clock clock)
        {
            agent.StartNewClock(state, Array.IndexOf(state.Clocks, clock));
            agent.Put(clock.Due, agent.NumberIn(state.EnteredAt) + agent.NumberIn(clock.Length));
        }

        private void PutTreeNode(JsonObject kept, Node node)
        {
            agent.IntIn(node.Running) = node.Kind != "wait" ? kept.Int("position") : kept.Is("heard") ? Capture.Heard : 1;
            // A sibling may have been added before it or taken away, and a link may be new, and so not among the saved nodes.
            for (Node inner = node; inner.Parent is Node outer; inner = outer)
            {
                if (outer.Kind != "parallel") agent.IntIn(outer.Running) = Array.IndexOf(outer.Children, inner) + 1;
                if (outer.Kind != "link") break;
            }
            for (int at = 0; at < node.Data.Length; at++) agent.Put(node.Data[at], DataType.DecodeNumber(kept.Each<object>("data").ElementAtOrDefault(at)) ?? 0);
            if (node.Item != null)
            {
                var items = (Collection)kept.Child("items")!["value"]!;
                agent.Put(node.Items, items);
                agent.WriteVariable(node.Item, items.Boxed().ElementAt((int)Fit.PositionOf(kept)));
            }
            ILookup<string, double?> marks = kept.Children("marks").ToLookup(each => renames.Node(each.Text("id")), each => (double?)each.Number("value"));
            foreach (Node child in node.Children.Where(child => child.Mark >= 0))
            {
                double mark = marks[child.Id].LastOrDefault() ?? (child.Kind == "link" && child.Children.Length > 0 ? marks[child.Children[0].Id].LastOrDefault() : 0) ?? 0;
                agent.Put(child.Mark, node.Kind != "parallel" || mark is 1 or 2 ? mark : 0);
            }
        }

        private bool PutClaim(Node node)
        {
            Claim claim = node.Claim!;
            JsonObject? kept = saved.Children("claims").LastOrDefault(each => renames.Node(each.Text("node")) == node.Id), value = kept?.Child("key");
            bool fits = claim.KeyType == null ? value == null : value != null && (value["value"] == null || fit.CarriesOver(value, claim.KeyType));
            if (kept?.Text("name") != claim.Name || !fits) return false;
            Key key = value == null ? Key.Whole : Key.Of(value["value"]);
            agent.Put(claim.Held, key);
            agent.HoldClaim(claim.Name, key);
            if (value == null || claim.As == null) return true;
            // A variable that an edit has named in `as` has yet to be given the key.
            string? had = kept.OptionalText("as") is string name ? (claim.As.Node == null ? renames.Variable(name) : renames.Context(name, claim.As.Node)) : null;
            if (had != claim.As.Name && claim.As.Type.From(value["value"]) != DataType.Misfit) agent.WriteVariable(claim.As, value["value"]);
            return true;
        }

        private void PutOrigin()
        {
            var given = new List<(Variable, object?)>();
            foreach (JsonObject each in saved.Children("given"))
                if (tables.FindVariable(renames.Variable(each.Text("name"))) is Variable variable && variable.Type.From(each["value"]) is var value && value != DataType.Misfit) given.Add((variable, value));
            if (given.Count + agent.Given.Length > 0) agent.Given = given.ToArray();
            if (saved.OptionalText("start") is string start) agent.More.Start = renames.Node(start);
        }

        /// <summary>A task whose parameters have changed is left out, and so starts afresh at its next tick.</summary>
        private void PutTask(JsonObject kept)
        {
            if (!fit.Nodes.TryGetValue(kept, out Node? node)) LeaveOut(kept.Text("id"));
            if (node?.Task == null || !(kept.Child("task") is JsonObject task)) return;
            List<JsonObject> arguments = task.Children("args").ToList();
            Parameter[] parameters = node.Task.Parameters;
            if (arguments.Count != parameters.Length || arguments.Where((each, at) => !fit.CarriesOver(each, parameters[at].Type)).Any())
            {
                LeaveOut(kept.Text("id"));
                return;
            }
            for (int at = 0; at < arguments.Count; at++) agent.Put(node.Arguments[at], arguments[at]["value"]);
            agent.Put(node.StartedAt, task.Number("startedAt"));
            agent.IntIn(node.Handle) = agent.BeginTask() | TaskBits.Restored | (int)(Agent.StatusFor(task["result"]) ?? 0);
            if (task.Is("awaited") && !task.Has("result")) Note("task-restarts", node.Id, $"The task \"{node.Task.Name}\" was being awaited, which a snapshot cannot keep, so it starts again.");
        }

        private void PutDelayed(JsonObject kept)
        {
            JsonObject message = kept.Child("event")!;
            if (!fit.StatesById.TryGetValue(kept.Text("state"), out Node? state)) LeaveOut(message.Text("name"), kept.Text("node"));
            else agent.Delay(state, new Delayed(tables.FindNode(renames.Node(kept.Text("node"))) ?? state, kept.Number("due"), ToMessage(message)));
        }
    }
}
