#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Which node or variable of the graph is which of a snapshot: by the game's table, and then by <c>formerly</c>.</summary>
    internal sealed class Renames
    {
        private readonly Tables tables;
        private readonly JsonObject saved;
        private readonly bool isUnchanged;
        private readonly HashSet<string> savedNodes, savedNames, savedBlackboard;
        private readonly JsonObject nodeHeirs, variableHeirs;
        private readonly Dictionary<string, string> nodes, variables;

        public Renames(Tables tables, JsonObject saved, IReadOnlyDictionary<string, string>? renamed)
        {
            (this.tables, this.saved) = (tables, saved);
            (nodeHeirs, variableHeirs) = (tables.Lineage.Child("nodes")!, tables.Lineage.Child("variables")!);
            isUnchanged = Equals(saved["names"], tables.Lineage["names"]);
            IEnumerable<string> Texts(string list, string key) => saved.Children(list).Select(each => each.OptionalText(key)).OfType<string>();
            savedNodes = new HashSet<string>(
                Texts("states", "id").Concat(Texts("running", "id")).Concat(Texts("history", "id")).Concat(Texts("instances", "id"))
                    .Concat(Texts("history", "child")).Concat(Texts("states", "previous")).Concat(Texts("cooldowns", "key")).Where(id => id.Length > 0));
            savedNames = new HashSet<string>(Texts("variables", "name").Concat(Texts("given", "name")));
            savedBlackboard = new HashSet<string>(saved.Children("variables").Concat(saved.Children("given")).Where(each => !each.Has("node")).Select(each => each.Text("name")));
            IReadOnlyDictionary<string, string> table = isUnchanged || renamed == null ? new Dictionary<string, string>() : renamed;
            nodes = Resolve(table, savedNodes, IsNode, nodeHeirs);
            variables = Resolve(table, savedNames, name => tables.Variables.Any(each => each.Name == name), variableHeirs);
        }

        /// <summary>Each rename of a node whose old id is in use again, since the snapshot may be from before or after.</summary>
        public IEnumerable<Mismatch> Doubts => nodes.Where(each => savedNodes.Contains(each.Key) && IsNode(each.Key) && !nodes.ContainsValue(each.Key)).Select(each =>
            new Mismatch("reused-name", null, $"\"{each.Key}\" was taken to mean \"{each.Value}\", but the graph has a \"{each.Key}\" again. Use formerly in the graph, which can tell them apart."));

        public string Node(string id)
        {
            if (isUnchanged) return id;
            if (nodes.TryGetValue(id, out string? known)) return known;
            // What lies inside a link follows the link.
            string followed = Outer(id) is string link ? Node(link) + id.Substring(link.Length) : id;
            return HeirOfNode(id, followed) is string heir && !IsFilled(nodes, savedNodes, heir) ? heir : followed;
        }

        public string Variable(string name)
        {
            if (isUnchanged) return name;
            if (variables.TryGetValue(name, out string? known)) return known;
            // A variable that the snapshot has too keeps its own value, unless that goes to another in turn.
            string? heir = Only(Since(name, variableHeirs.Children(name)).Where(each => !savedBlackboard.Contains(each.Text("name")) || variableHeirs.Has(each.Text("name"))));
            return heir != null && !IsFilled(variables, savedNames, heir) ? heir : name;
        }

        /// <summary>For a variable of a context, which a blackboard variable's <c>formerly</c> says nothing about.</summary>
        public string Context(string name, string holder)
        {
            if (isUnchanged) return name;
            if (variables.TryGetValue(name, out string? known)) return known;
            IEnumerable<JsonObject> HeirsOf(string old) => tables.Lineage.Child("contexts")!.Children($"{holder}/{old}");
            IEnumerable<string> earlier = Reused("context." + name).SelectMany(each => HeirsOf(each).Select(later => later.Text("name")).Prepend(each));
            return Only(HeirsOf(name).Where(heir => !earlier.Contains(heir.Text("name")))) ?? name;
        }

        /// <summary>The id of the link that a node lies in.</summary>
        internal static string? Outer(string id) => id.LastIndexOf('/') is >= 0 and int cut ? id.Substring(0, cut) : null;

        private static string? Only(IEnumerable<JsonObject> heirs) => heirs.Select(each => each.Text("name")).Distinct().ToList() is { Count: 1 } one ? one[0] : null;

        private static bool IsFilled(Dictionary<string, string> table, HashSet<string> had, string name) =>
            table.Any(each => each.Value == name && each.Key != name && had.Contains(each.Key));

        private static IEnumerable<string> NamesOf(JsonObject heir, string key, string former) => heir.Each<string>(former).Prepend(heir.Text(key));

        /// <summary>The renames that lead to a name of the graph, through those of later releases if need be.</summary>
        private static Dictionary<string, string> Resolve(IReadOnlyDictionary<string, string> table, HashSet<string> had, Func<string, bool> has, JsonObject heirs)
        {
            var resolved = new Dictionary<string, string>();
            foreach (KeyValuePair<string, string> each in table)
            {
                string to = each.Value;
                for (int left = table.Count; left > 0 && !has(to); left--) to = table.TryGetValue(to, out string? next) ? next : Only(heirs.Children(to)) ?? to;
                // Both names on both sides: this was renamed before, and the old name has been used again since.
                bool isDone = had.Contains(to) && has(each.Key) && !table.ContainsKey(to);
                if (has(to) && !isDone) resolved[each.Key] = to;
            }
            return resolved;
        }

        private bool IsNode(string id) => tables.FindNode(id) != null;

        /// <summary>Without the heirs that had given up the name already, while something else bore it.</summary>
        private IEnumerable<JsonObject> Since(string name, IEnumerable<JsonObject> heirs) => heirs.Where(heir => !NamesOf(heir, "name", "formerly").Intersect(Reused(name)).Any());

        private IEnumerable<string> Reused(string name) => saved.Children("reused").Where(each => each.Text("name") == name).Select(each => each.Text("heir"));

        private string? HeirOfNode(string id, string followed)
        {
            bool isInUse = IsNode(followed);
            IEnumerable<JsonObject> listed = nodeHeirs.Children(followed).Concat(nodeHeirs.Children(id).Where(each => followed != id && each.Is("isFull")));
            List<JsonObject> heirs = Since(id, listed).Where(each => !isInUse || !savedNodes.Contains(each.Text("name")) || nodeHeirs.Has(each.Text("name"))).ToList();
            if (heirs.Any(each => !each.Has("link"))) return Only(heirs.Where(each => !each.Has("link")));
            // A linked file does not say whether an old name was its own or its caller's, so the snapshot has to.
            string ending = "/" + id.Substring(id.LastIndexOf('/') + 1);
            List<JsonObject> extracted = heirs.FindAll(each => (!isInUse || each.Text("name").EndsWith(ending, StringComparison.Ordinal))
                && NamesOf(each, "link", "linkFormerly").Any(outer => savedNodes.Contains(outer) && savedNodes.All(other => Outer(other) != outer)));
            if (extracted.Count > 0 || isInUse) return Only(extracted);
            return Only(heirs.Where(each => !NamesOf(each, "name", "formerly").Any(name => name != id && savedNodes.Contains(name))));
        }
    }
}
