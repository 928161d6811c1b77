#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Which of a snapshot's active states and running nodes survive in a graph that may have changed.</summary>
    internal sealed class Fit
    {
        private readonly Tables tables;

        public Fit(Tables tables, JsonObject saved, Renames renames)
        {
            this.tables = tables;
            FitStates(saved.Children("states").ToList(), renames);
            FitRunning(saved.Children("running").ToList(), renames);
        }

        /// <summary>By their saved ids.</summary>
        public Dictionary<string, Node> StatesById { get; } = new Dictionary<string, Node>();

        public Dictionary<JsonObject, Node> Nodes { get; } = new Dictionary<JsonObject, Node>();

        /// <summary>The states with all their ancestors, some of which may be new to the agent.</summary>
        public HashSet<Node> Path { get; } = new HashSet<Node>();

        /// <summary>The ids of the running links that have gone, while what ran behind them carries on.</summary>
        public HashSet<string> Dissolved { get; } = new HashSet<string>();

        /// <summary>The index of the item that an <c>each</c> is on.</summary>
        public static double PositionOf(JsonObject saved) => DataType.DecodeNumber(saved.Each<object>("data").FirstOrDefault()) ?? -1;

        public bool CarriesOver(JsonObject value, DataType type) => tables.CarriesOver(DataType.Parse(value.Text("type")), type);

        private void FitStates(List<JsonObject> saved, Renames renames)
        {
            if (saved.Count == 0) return;
            var taken = new HashSet<Node> { tables.Root };
            Path.Add(tables.Root);
            StatesById[saved[0].Text("id")] = Nodes[saved[0]] = tables.Root;
            // Backwards, so that where an edit has parted a state from its parent, the innermost one is kept.
            foreach (JsonObject each in saved.Skip(1).Reverse())
            {
                if (!(tables.FindNode(renames.Node(each.Text("id"))) is { IsState: true } state) || taken.Contains(state) || !AddToPath(state)) continue;
                taken.Add(state);
                StatesById[each.Text("id")] = Nodes[each] = state;
            }
        }

        /// <summary>Adds the state and its ancestors, unless one of them would be active beside a sibling.</summary>
        private bool AddToPath(Node state)
        {
            if (Path.Contains(state)) return true;
            Node parent = state.Parent!;
            return (parent.IsParallel || !parent.Children.Any(Path.Contains)) && AddToPath(parent) && Path.Add(state);
        }

        private void FitRunning(List<JsonObject> saved, Renames renames)
        {
            var byId = new Dictionary<string, Node>();
            var links = new Dictionary<string, string?>();
            foreach (JsonObject each in saved.Where(each => each.Text("sort") == "link")) links[each.Text("id")] = each.OptionalText("parent");
            foreach (JsonObject each in saved)
            {
                string id = each.Text("id");
                if (!StatesById.TryGetValue(each.Text("state"), out Node? state) || byId.ContainsKey(id)) continue;
                var passed = new List<string>();
                string? above = each.OptionalText("parent");
                for (; above != null && !byId.ContainsKey(above) && links.ContainsKey(above) && !passed.Contains(above); above = links[above]) passed.Add(above);
                Node? parent = null;
                if (above != null && !byId.TryGetValue(above, out parent)) continue;
                // The action that stands for a state's task goes by the state's id.
                Node? node = id == each.Text("state") ? state.TreeNodes.FirstOrDefault() : tables.FindNode(renames.Node(id));
                if (node == null || node.IsState || node.State != state || node.Sort != each.Text("sort")) continue;
                Node? outer = node.Parent;
                while (outer != parent && outer?.Kind == "link") outer = outer.Parent;
                if (outer != parent || (node.Item != null && !IsOnAnItem(node, each))) continue;
                byId[id] = Nodes[each] = node;
                Dissolved.UnionWith(passed);
            }
        }

        private bool IsOnAnItem(Node node, JsonObject saved) =>
            saved.Child("items") is JsonObject items && CarriesOver(items, node.ItemsType!)
            && PositionOf(saved) is >= 0 and double at && at == Math.Floor(at) && at < ((Collection)items["value"]!).Count;
    }
}
