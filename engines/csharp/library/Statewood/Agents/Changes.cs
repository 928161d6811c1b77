#nullable enable

namespace Statewood.Internal
{
    using System.Collections.Generic;

    /// <summary>The moves that are under way, for the listeners.</summary>
    internal sealed class Changes
    {
        public readonly List<int> Domains = new List<int>();
        public readonly List<Node> Before = new List<Node>();
        public readonly List<string> Exited = new List<string>(), Entered = new List<string>();

        public bool Covers(Node state, Tables tables)
        {
            foreach (int domain in Domains)
                if (domain < 0 || (domain != state.Index && tables.Nodes[domain].Contains(state))) return true;
            return false;
        }
    }
}
