#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>A keyframe and the inputs that followed it. It can be played without the pieces before it.</summary>
    internal sealed class Piece
    {
        public readonly List<object?[]> Inputs = new List<object?[]>();
        public long Tick;
        public double Time;
        public Edition Edition = null!;
        public JsonObject Snapshot = null!;
    }

    /// <summary>A graph as an agent ran it.</summary>
    internal sealed class Edition
    {
        private readonly string source;
        private readonly string? variant;
        private readonly string[] previewed;

        public Edition(Agent agent)
        {
            Tables tables = agent.Tables;
            source = SourceOf(agent) ?? throw new StatewoodException("not-loaded", $"{agent.GetType().DeclaringType?.Name} was built with --release, so it cannot be recorded. Build it again without that.");
            variant = tables.Variants.LastOrDefault();
            bool hasPreviews = agent.Has(Mode.Previews);
            IEnumerable<Question> questions = tables.Questions.Where(each => each.Previews != null ? hasPreviews : each.Member == null || !agent.IsSupplied(each.Index));
            IEnumerable<string> names = questions.Select(each => each.Name);
            previewed = (hasPreviews ? names.Append("self") : names).ToArray();
        }

        public static string? SourceOf(Agent agent) => agent.ExtrasIfAny?.Tuned?.Source ?? agent.Tables.Source;

        public bool IsSameAs(Edition other) => source == other.source && variant == other.variant && previewed.SequenceEqual(other.previewed);

        public JsonObject Describe() => new JsonObject
        {
            { "graph", Json.Parse(source) },
            { "variant", variant == null ? null : new[] { variant } },
            { "bound", Array.Empty<object>() },
            { "previewed", previewed },
        };
    }

    /// <summary>Listens to an agent, and keeps its last seconds as docs/traces.md specifies.</summary>
    internal sealed class Recorder : IRecorder
    {
        private const int PieceTicks = 240, ChecksumTicks = 16;

        /// <summary>A game may write for hours to an agent that is paused or dead. Past this, the next keyframe tells the outcome.</summary>
        private const int MostBetweenTicks = 20000;

        /// <summary>Ticks that take no time would otherwise be kept for ever.</summary>
        private const int MostInputs = 250000;

        private readonly StandIns standIns;
        private readonly double seconds;

        /// <summary>How often each shared variable had been written when it was last looked at.</summary>
        private readonly int[] seen;
        private bool needsKeyframe;
        private int betweenTicks;

        /// <summary>How many things game code has done in the call that is under way.</summary>
        private int did;

        public Recorder(Agent agent, StandIns standIns, double seconds, (long Tick, double Time)? start = null)
        {
            agent.CheckStarted();
            if (agent.Has(Mode.Busy)) throw new StatewoodException("inside-hook", "A recording cannot begin in the middle of the agent's own tick.");
            agent.Sweep();
            (Agent, this.standIns, this.seconds, End) = (agent, standIns, seconds, start ?? (agent.Ticks, agent.Time));
            seen = Array.ConvertAll(agent.Tables.Shared, each => agent.SharedCell(each.Shared).Writes);
            AddPiece();
            agent.Watch(this, true);
        }

        public Agent Agent { get; }

        public List<Piece> Pieces { get; } = new List<Piece>();

        /// <summary>Whether older pieces were let go.</summary>
        public bool HasDropped { get; private set; }

        /// <summary>Unlike the agent's own clock, it carries on through a reset.</summary>
        public (long Tick, double Time) End { get; private set; }

        /// <summary>A tick is about to run.</summary>
        public Action? Ticking { get; set; }

        public Func<Agent, string?>? NameMember { get; set; }

        private Piece Latest => Pieces[Pieces.Count - 1];

        public void Stop() => Agent.Watch(this, false);

        /// <summary>What the recording calls a member of the squad.</summary>
        public string NameOf(Agent member) =>
            NameMember?.Invoke(member) ?? (member.Owner is object owner ? Ops.Print(standIns.NameOf(owner)) : $"{member.Tables.Root.Id} #{Numbers.Print(member.Generator.Seed)}");

        public void Take(string kind, object?[] fields)
        {
            bool isBusy = Agent.Has(Mode.Busy);
            if (kind == "tick")
            {
                BeginTick((double)fields[0]!);
                return;
            }
            if (!isBusy && ++betweenTicks > MostBetweenTicks)
            {
                needsKeyframe = true;
                return;
            }
            needsKeyframe |= kind == "swap";
            if (kind is "answer" or "hook") did += NoteShared(false);
            else if (kind is "frame" or "goTo" or "stop" or "reset") NoteShared(false);
            else if (kind == "set" && fields[2] == Agent.Absent && Agent.Tables.FindVariable((string)fields[0]!) is { Shared: >= 0 } own) seen[own.Shared] = Agent.SharedCell(own.Shared).Writes;
            // Only what a callback does matters. A node may cancel twice in a tick, though, and a replay has to tell those apart.
            if (kind == "hook" && did == 0 && fields[4] == Agent.Absent && !(fields[0] is "task")) return;
            object?[] row = Add(kind, kind == "holders" ? Holders(fields) : fields);
            if (kind is "answer" or "hook") row[kind == "answer" ? 4 : 3] = did;
            did = isBusy && kind is "set" or "send" or "raise" or "finish" or "end" or "random" ? did + 1 : 0;
        }

        /// <summary>Text that spells another kind of key is quoted, so that "1" and 1 have places of their own.</summary>
        private static string TextId(string text)
        {
            bool isSpelled = text is "true" or "false" or "NaN" or "Infinity" or "-Infinity" || text.StartsWith("\"", StringComparison.Ordinal) || text.StartsWith("[", StringComparison.Ordinal);
            bool mayBeNumber = text.Length > 0 && (text[0] == '-' || text[0] is >= '0' and <= '9');
            try
            {
                return isSpelled || (mayBeNumber && Ops.Print(Json.Parse(text)) == text) ? $"\"{text}\"" : text;
            }
            catch (FormatException)
            {
                return text;
            }
        }

        private object?[] Holders(object?[] fields)
        {
            var key = (Key)fields[3]!;
            object? id = key.Equals(Key.Whole) ? Agent.Absent : key.Boxed switch
            {
                string text => TextId(text),
                Vector vector => $"[{vector}]",
                double or bool => Ops.Print(key.Boxed),
                _ => key.Boxed,
            };
            return new[] { fields[0], fields[1], Array.ConvertAll((Agent[])fields[2]!, NameOf), id };
        }

        private object?[] Add(string kind, params object?[] fields)
        {
            int count = fields.Length;
            while (count > 0 && fields[count - 1] == Agent.Absent) count--;
            var row = new object?[count + 1];
            row[0] = kind;
            for (int at = 0; at < count; at++) row[at + 1] = fields[at] == Agent.Absent ? null : standIns.Plain(fields[at]);
            Latest.Inputs.Add(row);
            return row;
        }

        private void AddPiece()
        {
            var edition = new Edition(Agent);
            if (Pieces.Count > 0 && Latest.Edition.IsSameAs(edition)) edition = Latest.Edition;
            Pieces.Add(new Piece { Tick = End.Tick, Time = End.Time, Edition = edition, Snapshot = new Capture(Agent, SavedValues.WithNames(standIns.NameOf), true).Snapshot() });
            int size = Pieces.Sum(piece => piece.Inputs.Count);
            while (Pieces.Count > 1 && (size > MostInputs || End.Time - Pieces[1].Time >= seconds))
            {
                size -= Pieces[0].Inputs.Count;
                Pieces.RemoveAt(0);
                HasDropped = true;
            }
        }

        /// <summary>The agent has not changed yet.</summary>
        private void BeginTick(double dt)
        {
            NoteShared(true);
            long ticks = End.Tick - Latest.Tick;
            // A keyframe is needed when the inputs do not lead to it, and then they would not lead to the checksum either.
            bool isChecked = !needsKeyframe && ticks % ChecksumTicks == 0;
            if (needsKeyframe || ticks >= PieceTicks) AddPiece();
            (needsKeyframe, betweenTicks, did, End) = (false, 0, 0, (End.Tick + 1, End.Time + dt));
            Add("tick", dt, isChecked ? (double)Checksum.Of(Agent) : Agent.Absent);
            Ticking?.Invoke();
        }

        /// <summary>
        /// Logs the shared values that others have changed, and returns how many. Before a tick it logs them all, so that an
        /// edited graph which writes other values is still given the squad's.
        /// </summary>
        private int NoteShared(bool all)
        {
            int count = 0;
            foreach (Variable variable in Agent.Squad == null ? Array.Empty<Variable>() : Agent.Tables.Shared)
            {
                Cell cell = Agent.SharedCell(variable.Shared);
                bool isNews = cell.Writer != Agent && seen[variable.Shared] != cell.Writes;
                seen[variable.Shared] = cell.Writes;
                if (!isNews && (variable.IsConst || !all)) continue;
                Add("shared", variable.Name, Agent.ReadVariable(variable), isNews && cell.Writer != null ? NameOf(cell.Writer) : Agent.Absent);
                count++;
            }
            return count;
        }
    }
}
