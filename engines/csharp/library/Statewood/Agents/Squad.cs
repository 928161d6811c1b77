#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    /// <summary>Agents, of any graphs, who share variables and claims, and hear each other's <c>tell</c>. They join it as they start.</summary>
    public sealed class Squad
    {
        private readonly List<string> names = new List<string>();
        private readonly Dictionary<string, Cell> cells = new Dictionary<string, Cell>();
        private readonly Dictionary<(string, Key), int> holders = new Dictionary<(string, Key), int>(new PlaceComparer());
        private Func<object, bool>? isDestroyed;
        private int departures;

        /// <summary>A squad with no members and no variables yet.</summary>
        public Squad()
        {
        }

        internal Squad(Group group) => Group = group;

        /// <summary>What could not be restored as it was.</summary>
        public IReadOnlyList<Mismatch> Mismatches { get; private set; } = Array.Empty<Mismatch>();

        /// <summary>The group whose own squad it is.</summary>
        internal Group? Group { get; }

        /// <summary>Some may have ended.</summary>
        internal List<Agent> Members { get; } = new List<Agent>();

        /// <summary>How many loops are going through the members.</summary>
        internal int Loops { get; set; }

        internal Action<Agent>? Joined { get; set; }

        internal IEnumerable<Cell> Cells => cells.Values;

        /// <summary>A squad with the shared values of <see cref="Save"/>. Restore its members into it.</summary>
        /// <exception cref="StatewoodException">The snapshot is damaged.</exception>
        public static Squad Restore(string snapshot, Func<string, object?>? restoreRef = null)
        {
            var squad = new Squad();
            var reader = new SnapshotReader(restoreRef);
            foreach (JsonObject saved in reader.ReadSquad(snapshot).Children("variables"))
            {
                var cell = new Cell(DataType.Parse(saved.Text("type")), saved["value"], saved.Is("const")) { IsGiven = saved.Is("given"), IsRestored = true };
                if (cell.Type.Kind == Kind.Flag && saved.Each<double>("counts").ToArray() is { Length: 2 } counts) (cell.Number, cell.Cleared) = (counts[0], counts[1]);
                squad.Keep(saved.Text("name"), cell);
            }
            squad.Mismatches = reader.LostRefs().ToArray();
            return squad;
        }

        /// <summary>The shared values, as JSON. Claims are in the members' own snapshots.</summary>
        public string Save(Func<object, string?>? saveRef = null)
        {
            var values = new SavedValues(saveRef);
            JsonObject Describe(string name)
            {
                Cell cell = cells[name];
                JsonObject saved = values.Describe(name, cell.Type, Read(cell));
                if (cell.Type.Kind == Kind.Flag) saved["counts"] = new[] { cell.Number, cell.Cleared };
                if (cell.IsConst) saved["const"] = true;
                if (cell.IsGiven) saved["given"] = true;
                return saved;
            }
            return Json.Write(new JsonObject { { "statewoodSquad", 1 }, { "variables", names.ConvertAll(Describe) } });
        }

        /// <summary>Reads a shared variable that a member has declared.</summary>
        public object? Get(string name) => Agent.ForGame(Read(Find(name)));

        /// <summary>Writes a shared variable that a member has declared.</summary>
        public void Set(string name, object? value)
        {
            Cell cell = Find(name);
            if (cell.IsConst) throw new StatewoodException("assigns-const", $"blackboard: \"{name}\" is a const, so it can only be set on a member before Start.");
            cell.Write(Agent.Fit(cell.Type, value, $"blackboard › {name}"), null);
        }

        /// <summary>The cells of a graph's shared variables. Those that the squad lacks are added.</summary>
        internal Cell[] CellsFor(Tables tables)
        {
            foreach (Variable variable in tables.Shared)
            {
                if (!cells.TryGetValue(variable.Name, out Cell? cell) || cell.Type.Text == variable.Type.Text) continue;
                if (!cell.IsRestored || !tables.CarriesOver(cell.Type, variable.Type))
                    throw new StatewoodException("squad-disagrees", $"blackboard › {variable.Name}: it is {variable.Type.Text} in this graph, but {cell.Type.Text} in the squad. Give it one type in all the squad's graphs.");
            }
            return Array.ConvertAll(tables.Shared, variable =>
            {
                Cell? known = cells.TryGetValue(variable.Name, out Cell? own) ? own : FormerCell(tables, variable);
                if (own != null) (own.Type, own.IsRestored) = (variable.Type, false);
                return Keep(variable.Name, known?.Type.Text == variable.Type.Text ? known : new Cell(variable));
            });
        }

        internal void Add(Agent member)
        {
            isDestroyed ??= member.IsDestroyed;
            if (!member.Has(Mode.Listed)) Members.Add(member);
            member.Mark(Mode.Listed, true);
        }

        /// <summary>For a member that has ended, which the squad must not keep alive.</summary>
        internal void Leave(Agent member)
        {
            foreach (Cell cell in cells.Values)
                if (cell.Writer == member) cell.Writer = null;
            if (++departures * 4 < Members.Count || Loops > 0) return;
            departures = 0;
            foreach (Agent each in Members) each.Mark(Mode.Listed, !each.Has(Mode.Ended));
            Members.RemoveAll(each => !each.Has(Mode.Listed));
        }

        internal int CountHolders(string claim, Key key) => holders.TryGetValue((claim, key), out int count) ? count : 0;

        internal void AddHolder(string claim, Key key, int change)
        {
            int count = CountHolders(claim, key) + change;
            if (count > 0) holders[(claim, key)] = count;
            else holders.Remove((claim, key));
        }

        private Cell Find(string name) => cells.TryGetValue(name, out Cell? cell)
            ? cell
            : throw new StatewoodException("unknown-variable", $"blackboard: no member of the squad has declared a shared variable \"{name}\".");

        private object? Read(Cell cell)
        {
            while (isDestroyed != null && Agent.FindObject(cell.Reference, isDestroyed) is object gone) cell.SetReference(Agent.WithoutObject(cell.Reference, gone), null);
            return cell.Read();
        }

        private Cell Keep(string name, Cell cell)
        {
            if (!cells.ContainsKey(name)) names.Add(name);
            return cells[name] = cell;
        }

        /// <summary>A squad that was saved before a rename has the value under the old name.</summary>
        private Cell? FormerCell(Tables tables, Variable variable) => variable.Formerly
            .Where(old => cells.ContainsKey(old) && tables.FindVariable(old) == null && tables.Shared.Count(each => each.Formerly.Contains(old)) == 1)
            .Select(old => cells[old])
            .LastOrDefault();

        // Without it, Mono boxes the key at each look-up.
        private sealed class PlaceComparer : IEqualityComparer<(string Claim, Key Key)>
        {
            public bool Equals((string Claim, Key Key) x, (string Claim, Key Key) y) => x.Claim == y.Claim && x.Key.Equals(y.Key);

            public int GetHashCode((string Claim, Key Key) obj) => StringComparer.Ordinal.GetHashCode(obj.Claim) ^ obj.Key.GetHashCode();
        }
    }
}
