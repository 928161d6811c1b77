#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewood.Internal;

    /// <summary>An agent's or a squad's last seconds, with all that the game did to it, to be opened in the editor.</summary>
    public sealed class KeptTrace : IDisposable
    {
        private readonly List<(string Name, Recorder Recorder)> kept = new List<(string, Recorder)>();
        private readonly HashSet<Agent> members = new HashSet<Agent>();
        private readonly StandIns standIns;
        private readonly double seconds;
        private readonly Squad? squad;

        /// <summary>The furthest that any member has come.</summary>
        private (long Tick, double Time) now;
        private int sweepAt;

        /// <summary>Keeps an agent that has started, from now on.</summary>
        /// <param name="agent">The agent.</param>
        /// <param name="seconds">How much of its time is kept, at least.</param>
        /// <param name="nameRef">The name that stands in for a game object. By default its <c>ToString</c>, or its class and a number.</param>
        public KeptTrace(Agent agent, double seconds = 30, Func<object, string?>? nameRef = null) : this(seconds, nameRef) =>
            kept.Add(("", new Recorder(agent, standIns, seconds)));

        /// <summary>Keeps every member of a squad on one clock, and those that join later.</summary>
        public KeptTrace(Squad squad, double seconds = 30, Func<object, string?>? nameRef = null) : this(seconds, nameRef)
        {
            this.squad = squad;
            List<Agent> running = squad.Members.FindAll(member => member.Status == Status.Running);
            running.ForEach(member => Advance((member.Ticks, member.Time)));
            running.ForEach(Add);
            squad.Joined += Greet;
        }

        private KeptTrace(double seconds, Func<object, string?>? nameRef)
        {
            Agent.CheckSeconds(seconds);
            (this.seconds, standIns) = (seconds, new StandIns(nameRef));
        }

        /// <summary>What has been kept so far, as the text of a <c>.trace.json</c> file.</summary>
        public string Write()
        {
            if (squad != null) Sweep();
            var editions = new List<Edition>();
            var pieces = new List<string>();
            for (int member = 0; member < kept.Count; member++)
            {
                foreach (Piece piece in kept[member].Recorder.Pieces)
                {
                    if (!editions.Exists(piece.Edition.IsSameAs)) editions.Add(piece.Edition);
                    pieces.Add(Json.Write(new JsonObject
                    {
                        { "member", squad == null ? null : (object)member },
                        { "tick", piece.Tick },
                        { "time", piece.Time },
                        { "graph", editions.FindIndex(piece.Edition.IsSameAs) },
                        { "snapshot", piece.Snapshot },
                        { "inputs", piece.Inputs },
                    }));
                }
            }
            string head = squad == null
                ? "\"dropped\":" + Json.Write(kept[0].Recorder.HasDropped)
                : "\"members\":" + Json.Write(kept.Select(each => new JsonObject { { "name", each.Name }, { "dropped", each.Recorder.HasDropped } }));
            // The graphs come first and each piece has a line, so that a file that is cut off still has its beginning.
            string graphs = string.Join(",\n", editions.Select(edition => Json.Write(edition.Describe())));
            return $"{{\"statewoodTrace\":1,{head},\n\"graphs\":[\n{graphs}\n],\n\"pieces\":[\n{string.Join(",\n", pieces)}\n]}}\n";
        }

        /// <summary>Ends the keeping. What was kept can still be written.</summary>
        public void Dispose()
        {
            if (squad != null) squad.Joined -= Greet;
            kept.ForEach(each => each.Recorder.Stop());
        }

        private void Advance((long Tick, double Time) position)
        {
            if (position.Time > now.Time || (position.Time == now.Time && position.Tick > now.Tick)) now = position;
        }

        /// <summary>A newcomer that cannot be recorded must still start.</summary>
        private void Greet(Agent member)
        {
            if (member.Tables.Source != null && !member.Has(Mode.Busy)) Add(member);
        }

        private void Add(Agent member)
        {
            if (kept.Count >= sweepAt) Sweep();
            if (!members.Add(member)) return;
            var recorder = new Recorder(member, standIns, seconds, now);
            recorder.Ticking = () => Advance(recorder.End);
            kept.Add((recorder.NameOf(member), recorder));
        }

        /// <summary>Lets go of the members that ended before the seconds that are kept.</summary>
        private void Sweep()
        {
            foreach ((_, Recorder recorder) in kept.Where(each => each.Recorder.Agent.Has(Mode.Ended) && each.Recorder.End.Time < now.Time - seconds))
            {
                recorder.Stop();
                members.Remove(recorder.Agent);
            }
            kept.RemoveAll(each => !members.Contains(each.Recorder.Agent));
            sweepAt = 2 * kept.Count;
        }
    }
}
