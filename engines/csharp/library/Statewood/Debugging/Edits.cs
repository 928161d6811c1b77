#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Numbers the graphs that a game runs, and gives their agents the tuning of the editor's edits.</summary>
    internal sealed class Edits
    {
        private readonly List<string> sources = new List<string>();
        private readonly Dictionary<int, JsonObject> edits = new Dictionary<int, JsonObject>();
        private readonly Dictionary<Tables, Tuned> tunings = new Dictionary<Tables, Tuned>();

        public bool Any => edits.Count > 0;

        /// <summary>The variants of a graph share its number, and so do its edits. A release has none.</summary>
        public int? NumberOf(Agent agent)
        {
            if (!(agent.Tables.Source is string source)) return null;
            if (!sources.Contains(source)) sources.Add(source);
            return sources.IndexOf(source) + 1;
        }

        /// <summary>Throws, and changes nothing, unless the edit has changed only values of the blackboard.</summary>
        public void Take(JsonObject edit, List<Agent> agents)
        {
            int number = edit.Int("graph");
            foreach (Tables tables in agents.Where(agent => NumberOf(agent) == number).Select(agent => agent.Tables).Distinct())
                if (!Equals(BuiltFor(edit, tables)?["shape"], tables.Shape))
                    throw new StatewoodException("other-shape", "This edit changes more than the blackboard's values, so the game needs building again. Build the graphs, and restart the game.");
            edits[number] = edit;
            foreach (Tables tables in tunings.Keys.Where(each => each.Source == sources.ElementAtOrDefault(number - 1)).ToList()) tunings.Remove(tables);
            Spread(agents);
        }

        /// <summary>Tunes whoever has older values, as those do that the game has started since.</summary>
        public void Spread(IEnumerable<Agent> agents)
        {
            foreach (Agent agent in agents)
                if (TuningFor(agent) is Tuned tuned && agent.ExtrasIfAny?.Tuned != tuned) agent.Retune(tuned);
        }

        private static JsonObject? BuiltFor(JsonObject edit, Tables tables) =>
            edit.Child("code")?.OptionalText(tables.Variants.LastOrDefault() ?? "") is string text ? Json.Parse(text) as JsonObject : null;

        private Tuned? TuningFor(Agent agent)
        {
            Tables tables = agent.Tables;
            if (tunings.TryGetValue(tables, out Tuned? known)) return known;
            if (!edits.TryGetValue(NumberOf(agent) ?? 0, out JsonObject? edit) || !(BuiltFor(edit, tables) is JsonObject built) || !Equals(built["shape"], tables.Shape)) return null;
            IEnumerable<(Variable, object?)> values = tables.Variables.Zip(built.Each<object?>("values"), (variable, value) => (variable, variable.Type.Decode(value, name => name)));
            return tunings[tables] = new Tuned(Json.Write(edit["source"]), values.Where(each => each.Item1.Node == null && each.Item2 != DataType.Misfit).ToArray());
        }
    }
}
