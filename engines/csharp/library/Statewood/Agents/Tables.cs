#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>For generated code: what the library knows of one variant of a graph. It never changes, so threads share it.</summary>
    public sealed class Tables
    {
        /// <summary>The version of built output that this library runs.</summary>
        public const int Version = 1;

        private readonly Dictionary<string, int> eventCodes;
        private readonly Dictionary<string, EventType> eventsByName;
        private readonly HashSet<string> patterns;
        private readonly Dictionary<(string?, string), Variable> variablesByName = new Dictionary<(string?, string), Variable>();

        /// <summary>Reads the compiler's tables. Only a debug build has the source.</summary>
        public Tables(string json, string? source)
        {
            var all = (JsonObject)Json.Parse(json)!;
            (Source, Shape) = (source, all.OptionalText("shape"));
            Variants = all.Each<string>("variants").ToArray();
            Variables = all.Children("variables").Select(row => new Variable(row)).ToArray();
            foreach (Variable each in Variables.Where(each => !each.IsItem)) variablesByName[(each.Node, each.Name)] = each;
            Shared = Variables.Where(each => each.Shared >= 0).OrderBy(each => each.Shared).ToArray();
            Caches = all.Children("caches").Select(row => new Cache(row)).ToArray();
            Questions = all.Children("questions").Select((row, index) => new Question(row, index)).ToArray();
            Nodes = all.Children("nodes").Select((row, index) => new Node(row, index, this)).ToArray();
            foreach (Node node in Nodes) node.Connect(Nodes);
            // The action that stands for a state's task has the state's id.
            foreach (Node node in Nodes.Where(node => node.IsState || node.Id != node.State.Id)) NodesById[node.Id] = node;
            StateIds = all.Each<string>("states").ToArray();
            States = StateIds.Select(id => NodesById.TryGetValue(id, out Node? node) && node.IsState ? node : null).ToArray();
            for (int at = 0; at < States.Length; at++)
                if (States[at] is Node state) state.Number = at;
            Lanes = all.Ints("lanes");
            ObjectFields = all.Ints("objectFields");
            EventFields = all.Ints("eventFields");
            Places = all.Children("places").Select(row => new Place(Nodes[row.Int("node")], row.Text("hook"), row.OptionalText("list"), row.Int("item"))).ToArray();
            PayloadFields = all.Children("payloadFields").Select(row => new Parameter(row)).ToArray();
            Types = new HashSet<string>(all.Each<string>("types"));
            patterns = new HashSet<string>(all.Each<string>("patterns"));
            eventCodes = all.Each<List<object?>>("eventCodes").ToDictionary(pair => (string)pair[0]!, pair => (int)(double)pair[1]!);
            Events = all.Children("events").Select((row, index) => Describe(row.Text("name"), index, row)).ToArray();
            PlainEvents = Events.Select(type => new Message { Type = type, IsKept = true }).ToArray();
            eventsByName = Events.ToDictionary(type => type.Name);
            Lineage = all.Child("lineage")!;
        }

        internal string? Source { get; }

        /// <summary>A hash of all the graph but the values of its blackboard.</summary>
        internal string? Shape { get; }

        internal string[] Variants { get; }

        internal Node[] Nodes { get; }

        internal Node Root => Nodes[0];

        internal Dictionary<string, Node> NodesById { get; } = new Dictionary<string, Node>();

        /// <summary>By the graph's enum, which also has the states of its other variants.</summary>
        internal Node?[] States { get; }

        internal string[] StateIds { get; }

        internal int[] Lanes { get; }

        /// <summary>The fields that can hold the game's objects, and those that can hold an event.</summary>
        internal int[] ObjectFields { get; }

        internal int[] EventFields { get; }

        internal Variable[] Variables { get; }

        internal Variable[] Shared { get; }

        internal Cache[] Caches { get; }

        /// <summary>The host functions, then the fields of the declared types.</summary>
        internal Question[] Questions { get; }

        internal Place[] Places { get; }

        internal Parameter[] PayloadFields { get; }

        /// <summary>By the graph's enum.</summary>
        internal EventType[] Events { get; }

        /// <summary>Each of those without a payload.</summary>
        internal Message[] PlainEvents { get; }

        internal HashSet<string> Types { get; }

        /// <summary>The hash of its names, and what <c>formerly</c> says.</summary>
        internal JsonObject Lineage { get; }

        internal EventType EventNamed(string name) => eventsByName.TryGetValue(name, out EventType? type) ? type : Describe(name, -1, null);

        internal int PayloadField(string name)
        {
            for (int at = 0; at < PayloadFields.Length; at++)
                if (PayloadFields[at].Name == name) return at;
            return -1;
        }

        internal Variable? FindVariable(string name, string? node = null) => variablesByName.TryGetValue((node, name), out Variable? found) ? found : null;

        internal Node? FindNode(string id) => NodesById.TryGetValue(id, out Node? node) ? node : null;

        /// <summary>Whether a saved value belongs where this type is declared now. An object stays when its type is renamed.</summary>
        internal bool CarriesOver(DataType saved, DataType now) =>
            saved.Text == now.Text || (saved.HasShapeOf(now) && (saved.DeclaredName == null || now.DeclaredName == null || !Types.Contains(saved.DeclaredName)));

        private EventType Describe(string name, int index, JsonObject? row)
        {
            bool isOwn = eventCodes.TryGetValue(name, out int code), isHandled = patterns.Contains(name) || patterns.Contains("*");
            for (int dot = name.Length - 1; dot >= 0; dot--)
            {
                if (name[dot] != '.') continue;
                string above = name.Substring(0, dot);
                isHandled |= patterns.Contains(above);
                if (!isOwn && code == 0 && dot > 0 && eventCodes.TryGetValue(above, out code)) code++;
            }
            return new EventType(name, index, code, isHandled, row?.Is("isBuffered") ?? false, row?.Each<string>("payload").ToArray() ?? Array.Empty<string>());
        }
    }
}
