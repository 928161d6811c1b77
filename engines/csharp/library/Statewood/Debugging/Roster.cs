#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>The agents that an editor can see, each with a name that no other has.</summary>
    internal sealed class Roster
    {
        /// <summary>A game may give each agent that it ever spawns a name of its own. Past this many, they are numbered instead.</summary>
        private const int MostStems = 20000;

        /// <summary>Weak, so that an agent which the game has let go of leaves the list.</summary>
        private readonly List<(string Stem, WeakReference Source)> sources = new List<(string, WeakReference)>();
        private readonly ConditionalWeakTable<Agent, string> names = new ConditionalWeakTable<Agent, string>();
        private readonly Dictionary<string, (WeakReference First, int Count)> stems = new Dictionary<string, (WeakReference, int)>();
        private int uncounted, tidyAt;

        /// <summary>Those that have started.</summary>
        public IEnumerable<Agent> Agents => Entries.Select(each => each.Agent);

        /// <summary>Only those that are reached are named.</summary>
        public IEnumerable<(Agent Agent, string Name)> Named => Entries.Select(each => (each.Agent, names.GetValue(each.Agent, agent => Invent(agent, each.Stem))));

        private IEnumerable<(Agent Agent, string Stem)> Entries => sources.SelectMany(each =>
        {
            object? source = each.Source.Target;
            IEnumerable<Agent> agents = source is Agent one ? new[] { one } : source as Group ?? Enumerable.Empty<Agent>();
            return agents.Where(agent => !agent.Has(Mode.Unstarted)).Select(agent => (agent, each.Stem));
        });

        public void Add(object source, string stem)
        {
            if (sources.Count >= tidyAt) tidyAt = 2 * (sources.Count - sources.RemoveAll(each => !each.Source.IsAlive)) + 16;
            sources.Add((stem, new WeakReference(source)));
        }

        public void Remove(object source) => sources.RemoveAll(each => each.Source.Target == source);

        public string? NameOf(Agent agent) => names.TryGetValue(agent, out string? name) ? name : Named.FirstOrDefault(each => each.Agent == agent).Name;

        private string Invent(Agent agent, string stem)
        {
            if (!stems.TryGetValue(stem, out (WeakReference First, int Count) used) && stems.Count >= MostStems) return $"{stem} ##{Numbers.Print(++uncounted)}";
            var first = used.First?.Target as Agent;
            if (used.Count > 1 || (first != null && Agents.Contains(first)))
            {
                stems[stem] = (used.First!, used.Count + 1);
                return $"{stem} #{Numbers.Print(used.Count + 1)}";
            }
            // A character that is one of a kind has its name again when its level restarts, and so is watched again.
            if (first != null) names.Remove(first);
            stems[stem] = (new WeakReference(agent), 1);
            return stem;
        }
    }
}
