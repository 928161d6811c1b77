#nullable enable

namespace Statewood.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Describes an agent by ids and names, as docs/snapshots.md specifies.</summary>
    internal sealed class Capture
    {
        /// <summary>What a wait's field holds once its event has been delivered.</summary>
        public const int Heard = 2;

        private readonly Agent agent;
        private readonly Tables tables;
        private readonly SavedValues values;
        private readonly bool isKeyframe;

        /// <summary>A keyframe is not paused, and leaves how a task ended to its recorded answer.</summary>
        public Capture(Agent agent, SavedValues values, bool isKeyframe = false) => (this.agent, tables, this.values, this.isKeyframe) = (agent, agent.Tables, values, isKeyframe);

        public JsonObject Snapshot()
        {
            List<Node> states = agent.ActiveStates();
            Extras? extras = agent.ExtrasIfAny;
            return new JsonObject
            {
                { "statewoodSnapshot", 1 },
                { "status", Agent.WordFor(agent.Status) },
                { "paused", agent.Has(Mode.Paused) && !isKeyframe },
                { "time", agent.Time },
                { "ticks", agent.Ticks },
                { "seed", agent.Generator.Seed },
                { "random", agent.Generator.Random },
                { "variables", tables.Variables.Where(each => !each.IsItem && agent.HasOwnValue(each)).Select(Variable).ToList() },
                { "states", states.ConvertAll(State) },
                { "running", states.SelectMany(state => state.TreeNodes).Where(agent.IsRunning).Select(TreeNode).ToList() },
                { "history", tables.Nodes.Where(node => node.History >= 0 && agent.StateIn(node.History) != null).Select(History).ToList() },
                { "cooldowns", tables.Nodes.Select(node => node.Cooldown).Where(HasStarted).Select(clock => Clock(clock!)).ToList() },
                { "caches", tables.Caches.Where(cache => HasStarted(cache.Clock)).Select(Cache).ToList() },
                { "events", agent.Has(Mode.HasEvents) ? agent.WaitingEvents().ConvertAll(WaitingEvent) : new List<JsonObject>() },
                { "raised", extras?.Inbox?.Raised.Select(Event).ToList() ?? new List<JsonObject>() },
                { "instances", new List<object>() },
                { "delayed", isKeyframe ? null : UnlessEmpty(extras?.Delayed?.SelectMany(each => each.Events.Select(delayed => Delayed(each.State, delayed)))) },
                { "claims", UnlessEmpty(agent.ClaimingNodes().Select(Claim)) },
                { "given", agent.Given.Select(each => values.Describe(each.Variable.Name, each.Variable.Type, each.Value)).ToList() },
                { "start", extras?.Start },
                { "spread", isKeyframe ? null : Spread() },
                { "variants", tables.Variants },
                { "names", tables.Lineage["names"] },
                { "reused", UnlessEmpty(tables.Lineage.Children("reused")) },
            };
        }

        private static List<JsonObject>? UnlessEmpty(IEnumerable<JsonObject>? items) => items?.ToList() is { Count: > 0 } list ? list : null;

        private object Number(int field) => DataType.EncodeNumber(agent.NumberIn(field));

        private bool HasStarted(Clock? clock) => clock != null && !double.IsNegativeInfinity(agent.NumberIn(clock.Due));

        private JsonObject Clock(Clock clock) => new JsonObject { { "key", clock.Key }, { "due", Number(clock.Due) }, { "length", Number(clock.Length) } };

        private JsonObject History(Node state) => new JsonObject { { "id", state.Id }, { "child", agent.StateIn(state.History)!.Id } };

        private JsonObject Variable(Variable variable)
        {
            JsonObject saved = values.Describe(variable.Name, variable.Type, agent.ReadVariable(variable));
            saved.Add("node", variable.Node);
            if (variable.Shared >= 0 && variable.Type.Kind == Kind.Flag) saved["counts"] = new[] { agent.SharedCell(variable.Shared).Number, agent.NumberIn(variable.Fields[0]) };
            return saved;
        }

        private JsonObject Cache(Cache cache) => new JsonObject
        {
            { "clock", Clock(cache.Clock) },
            { "result", Variable(cache.Result) },
            { "totals", cache.Totals < 0 ? null : ((Items<double>)agent.ValueIn(cache.Totals)!).Select(DataType.EncodeNumber).ToList() },
        };

        private JsonObject State(Node state) => new JsonObject
        {
            { "id", state.Id },
            { "enteredAt", agent.NumberIn(state.EnteredAt) },
            { "ticks", unchecked((uint)agent.IntIn(state.Ticks)) },
            { "result", (agent.IntIn(state.Lane) & 3) is > 0 and int result ? Agent.WordFor((Status)result) : null },
            { "clocks", state.Clocks.Select(StateClock).ToList() },
            { "previous", state.Previous < 0 ? null : agent.ValueIn(state.Previous) },
        };

        private JsonObject StateClock(Clock clock)
        {
            JsonObject saved = Clock(clock);
            saved["position"] = clock.Position;
            if (double.IsNaN(agent.NumberIn(clock.Due))) saved["length"] = 0;
            if (clock.ArmedBy >= 0 && agent.ValueIn(clock.ArmedBy) is Message armedBy) saved["event"] = Event(armedBy);
            return saved;
        }

        private JsonObject TreeNode(Node node)
        {
            bool isHeard = node.WaitsForEvent && agent.IntIn(node.Running) == Heard;
            return new JsonObject
            {
                { "id", node.Id },
                { "sort", node.Sort },
                { "state", node.State.Id },
                { "parent", node.Parent?.Id },
                { "position", isHeard ? 1 : agent.IntIn(node.Running) },
                { "heard", isHeard ? true : null },
                { "data", node.Data.Length > 0 ? node.Data.Select(Number).ToList() : null },
                { "items", node.Item == null ? null : values.Describe(node.Item.Name, node.ItemsType!, agent.ValueIn(node.Items)) },
                { "marks", UnlessEmpty(node.Children.Where(child => child.Mark >= 0).Select(child => new JsonObject { { "id", child.Id }, { "value", Number(child.Mark) } })) },
                { "task", node.Task == null || agent.IntIn(node.Handle) == 0 ? null : Task(node) },
            };
        }

        private JsonObject Task(Node node) => new JsonObject
        {
            { "name", node.Task!.Name },
            { "args", node.Task.Parameters.Select((each, at) => values.Describe(each.Name, each.Type, agent.ValueIn(node.Arguments[at]))).ToList() },
            { "startedAt", agent.NumberIn(node.StartedAt) },
            { "result", !isKeyframe && agent.ResultOf(node) is Status result ? Agent.WordFor(result) : null },
            { "awaited", !isKeyframe && (agent.IntIn(node.Handle) & TaskBits.Awaiting) != 0 ? true : null },
        };

        private JsonObject Event(Message message) => new JsonObject
        {
            { "name", message.Type.Name },
            { "payload", Enumerable.Range(0, message.Count).Select(at => message.FieldAt(at, tables)).Select(each => values.Describe(each.Field.Name, each.Field.Type, each.Value)).ToList() },
        };

        private JsonObject WaitingEvent(Message message)
        {
            JsonObject saved = Event(message);
            if (message.IsBuffered) saved["until"] = DataType.EncodeNumber(message.Until);
            if (message.Type.IsHandled) saved["heard"] = true;
            return saved;
        }

        private JsonObject Delayed(Node state, Delayed delayed) =>
            new JsonObject { { "node", delayed.Node.Id }, { "state", state.Id }, { "due", delayed.Due }, { "event", WaitingEvent(delayed.Message) } };

        private JsonObject Claim(Node node)
        {
            Claim claim = node.Claim!;
            var key = (Key)agent.ValueIn(claim.Held)!;
            return new JsonObject
            {
                { "node", node.Id },
                { "name", claim.Name },
                // A forced entry may have found no key, and not every type has a null.
                { "key", claim.KeyType == null ? null : values.Describe(claim.Name, key.IsNone ? DataType.Parse("ref") : claim.KeyType, key.Boxed) },
                { "as", claim.As?.Name },
            };
        }

        private JsonObject? Spread() => agent.Group?.Spread is Spread spread && !agent.Has(Mode.Removed)
            ? new JsonObject { { "owed", agent.More.Owed }, { "turn", spread.Turn }, { "wait", agent.More.Wait < 0 ? null : (object)agent.More.Wait } }
            : null;
    }
}
