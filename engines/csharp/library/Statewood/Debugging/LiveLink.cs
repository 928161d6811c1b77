#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.Linq;
    using Statewood.Internal;

    /// <summary>
    /// A game's link to <c>statewood edit</c> on this computer. It connects whenever the editor is running. Call
    /// <see cref="Update"/> once in each frame, between ticks, on the thread of its agents.
    /// </summary>
    public sealed class LiveLink : IDisposable
    {
        private const int MostListed = 200;
        private const double SendSeconds = 0.04, SurveySeconds = 0.5, BacklogSeconds = 30;

        /// <summary>A step gives up after this, since the agent may have ended, or be one that the game is not ticking.</summary>
        private const double LongestStepSeconds = 2;

        private readonly Connection connection;
        private readonly bool control;
        private readonly Func<object, string?>? nameRef;
        private readonly Roster roster = new Roster();
        private readonly Edits edits = new Edits();
        private readonly Dictionary<int, Watch> watches = new Dictionary<int, Watch>();
        private readonly HashSet<int> pausers = new HashSet<int>();
        private readonly List<Agent> suspended = new List<Agent>();
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private double nextSend, nextSurvey, stepEnds;
        private int stepsLeft;
        private Agent? stepped;

        /// <summary>Begins to look for the editor.</summary>
        /// <param name="name">What the editor calls the game.</param>
        /// <param name="control">Lets the editor pause, step, set values, send events and change tuning. Without it, it can only watch.</param>
        /// <param name="port">That of <c>statewood edit</c>.</param>
        /// <param name="nameRef">The name that stands in for a game object. By default its <c>ToString</c>, or its class and a number.</param>
        public LiveLink(string name = "Game", bool control = false, int port = 4170, Func<object, string?>? nameRef = null)
        {
            if (port is < 1 or > 65535) throw new ArgumentOutOfRangeException(nameof(port), "A port is from 1 to 65535.");
            (this.control, this.nameRef) = (control, nameRef);
            connection = new Connection(port, Json.Write(new JsonObject { { "type", "hello" }, { "protocol", 1 }, { "name", name }, { "control", control }, { "builds", "csharp" } }));
        }

        /// <summary>The editor has gone, or has refused the game. Without a handler, the text goes to the console's errors.</summary>
        public event Action<string>? Noticed;

        /// <summary>Whether <c>statewood edit</c> is at the other end.</summary>
        public bool IsConnected => connection.IsOpen;

        /// <summary>An editor has paused the agents. Stop the rest of the world meanwhile, but keep calling <see cref="Update"/>.</summary>
        public bool IsPaused { get; private set; }

        /// <summary>Lists an agent in the editor, until it is removed or the game lets go of it.</summary>
        public void Add(Agent agent, string name) => roster.Add(agent, name);

        /// <summary>Lists whoever is a member of the group.</summary>
        public void Add(Group group, string name) => roster.Add(group, name);

        /// <summary>Takes an agent off the list.</summary>
        public void Remove(Agent agent) => roster.Remove(agent);

        /// <summary>Takes a group off the list.</summary>
        public void Remove(Group group) => roster.Remove(group);

        /// <summary>Answers the editors, and sends them what the watched agents have done.</summary>
        public void Update()
        {
            while (connection.TryReceive(out object? message))
            {
                if (message is JsonObject request) Answer(request);
                else if (message is string notice) Notice(notice);
                else
                {
                    DropEditors();
                    Notice("The editor has gone. The game runs on, and connects again when it is back.");
                }
            }
            double now = clock.Elapsed.TotalSeconds;
            if (stepped != null && (stepsLeft == 0 || now > stepEnds)) EndStep();
            if (now >= nextSurvey) Survey(now);
            if (now < nextSend || watches.Count == 0) return;
            nextSend = now + SendSeconds;
            foreach (Watch watch in watches.Values) Flush(watch);
        }

        /// <summary>Ends all watching and any pause, and stops trying to connect.</summary>
        public void Dispose()
        {
            connection.Dispose();
            DropEditors();
        }

        /// <summary>The editor knows game objects only by name, and a name must not take an object's place in the game.</summary>
        private static object? Checked(string name, DataType? type, object? value) => type?.HoldsRefs != true || value is null or List<object?> { Count: 0 }
            ? value
            : throw new StatewoodException("wrong-type", $"\"{name}\" holds game objects, so it can only be emptied.");

        private void Notice(string text)
        {
            if (Noticed != null) Noticed(text);
            else Console.Error.WriteLine("statewood: " + text);
        }

        private void Reply(int editor, string type, JsonObject report)
        {
            (report["type"], report["editor"]) = (type, editor);
            if (connection.HasRoom) connection.Send(report);
        }

        private void Answer(JsonObject request)
        {
            int editor = request.Int("editor");
            string? type = request.OptionalText("type");
            try
            {
                if (!control && type is "pause" or "step" or "set" or "send" or "edit")
                    throw new StatewoodException("no-control", "The game only allows watching. Give its LiveLink control: true.");
                Perform(type, request, editor);
            }
            catch (Exception error) when (error is StatewoodException or FormatException)
            {
                Reply(editor, "refused", new JsonObject
                {
                    { "request", type },
                    { "graph", type == "edit" ? request["graph"] : null },
                    { "code", (error as StatewoodException)?.Code },
                    { "message", error.Message },
                    { "problems", Array.Empty<object>() },
                });
            }
        }

        private void Perform(string? type, JsonObject request, int editor)
        {
            switch (type)
            {
                case "list" when request["query"] is string query:
                    Reply(editor, "agents", List(query, Math.Min(request.Int("limit"), MostListed)));
                    break;
                case "describe" when roster.Agents.FirstOrDefault(each => edits.NumberOf(each) == request.Int("graph")) is Agent agent:
                    Reply(editor, "graph", new JsonObject { { "graph", request["graph"] }, { "source", Json.Parse(Edition.SourceOf(agent)!) } });
                    break;
                case "watch" when request["agent"] is string name:
                    if (watches.TryGetValue(editor, out Watch? earlier)) earlier.Recorder?.Stop();
                    Watch watch = watches[editor] = new Watch { Editor = editor, Id = request.Int("watch"), Name = name };
                    if (!Look(watch)) Lose(watch);
                    break;
                case "unwatch" or "left":
                    Unwatch(editor);
                    break;
                case "pause":
                    WatchedBy(editor);
                    pausers.Add(editor);
                    EndStep();
                    break;
                case "resume":
                    Release(editor);
                    break;
                case "step":
                    Step(editor, WatchedBy(editor));
                    break;
                case "set" when request["name"] is string name:
                    WatchedBy(editor).Set(name, Checked(name, WatchedBy(editor).Tables.FindVariable(name)?.Type, request["value"]));
                    break;
                case "send" when request["name"] is string name && request["payload"] is JsonObject payload:
                    Parameter[] fields = WatchedBy(editor).Tables.PayloadFields;
                    WatchedBy(editor).Send(name, payload.Select(each => (each.Key, Checked(each.Key, Array.Find(fields, field => field.Name == each.Key)?.Type, each.Value))).ToArray());
                    break;
                case "edit" when request["source"] is JsonObject:
                    edits.Take(request, roster.Agents.ToList());
                    break;
            }
        }

        private JsonObject List(string query, int limit)
        {
            List<Agent> all = roster.Agents.ToList();
            IEnumerable<JsonObject> listed = roster.Named.Where(each => each.Name.ToUpperInvariant().Contains(query.ToUpperInvariant())).Take(limit).Select(each =>
                new JsonObject { { "name", each.Name }, { "path", each.Agent.ActivePath }, { "status", Agent.WordFor(each.Agent.Status) }, { "graph", edits.NumberOf(each.Agent) } });
            return new JsonObject { { "total", all.Count }, { "agents", listed.ToList() }, { "graphs", all.Select(edits.NumberOf).OfType<int>().Distinct().ToList() } };
        }

        private Agent WatchedBy(int editor) =>
            (watches.TryGetValue(editor, out Watch? watch) ? watch.Recorder?.Agent : null) ?? throw new StatewoodException("no-agent", "No agent is being watched.");

        private bool Look(Watch watch)
        {
            Agent? agent = roster.Named.FirstOrDefault(each => each.Name == watch.Name).Agent;
            if (agent?.Tables.Source == null || agent.Has(Mode.Busy)) return false;
            watch.Recorder = new Recorder(agent, new StandIns(nameRef), BacklogSeconds) { NameMember = roster.NameOf };
            watch.Recorder.Ticking = () =>
            {
                // The game may tick again before it next calls Update.
                if (agent == stepped && watch.IsStepping && --stepsLeft == 0) Suspend(agent);
            };
            (watch.Piece, watch.Edition) = (null, null);
            return true;
        }

        private void Lose(Watch watch)
        {
            Flush(watch);
            watch.Recorder?.Stop();
            watch.Recorder = null;
            Release(watch.Editor);
            Reply(watch.Editor, "missing", new JsonObject { { "watch", watch.Id } });
        }

        private void Unwatch(int editor)
        {
            if (watches.TryGetValue(editor, out Watch? watch)) watch.Recorder?.Stop();
            watches.Remove(editor);
            Release(editor);
        }

        private void DropEditors() => watches.Keys.ToList().ForEach(Unwatch);

        /// <summary>Looks for agents that have come or gone.</summary>
        private void Survey(double now)
        {
            nextSurvey = now + SurveySeconds;
            foreach (Watch watch in watches.Values)
            {
                if (watch.Recorder == null) Look(watch);
                else if (!roster.Agents.Contains(watch.Recorder.Agent)) Lose(watch);
            }
            if (edits.Any) edits.Spread(roster.Agents.ToList());
        }

        /// <summary>An editor that has fallen behind is sent nothing, until the oldest pieces go and it sees a gap.</summary>
        private void Flush(Watch watch)
        {
            if (!(watch.Recorder is Recorder recorder) || recorder.Agent.Has(Mode.Busy)) return;
            void Send(string type, JsonObject report)
            {
                (report["type"], report["editor"], report["watch"]) = (type, watch.Editor, watch.Id);
                connection.Send(report);
            }
            for (int at = Math.Max(0, recorder.Pieces.IndexOf(watch.Piece!)); at < recorder.Pieces.Count && connection.HasRoom; at++)
            {
                Piece piece = recorder.Pieces[at];
                if (piece.Edition != watch.Edition) Send("edition", new JsonObject { { "graph", edits.NumberOf(recorder.Agent) }, { "edition", piece.Edition.Describe() } });
                if (piece != watch.Piece) Send("piece", new JsonObject { { "tick", piece.Tick }, { "time", piece.Time }, { "snapshot", piece.Snapshot }, { "inputs", piece.Inputs } });
                else if (piece.Inputs.Count > watch.Sent) Send("inputs", new JsonObject { { "inputs", piece.Inputs.Skip(watch.Sent) } });
                (watch.Piece, watch.Edition, watch.Sent) = (piece, piece.Edition, piece.Inputs.Count);
            }
        }

        private void Release(int editor)
        {
            if (pausers.Remove(editor)) EndStep();
        }

        /// <summary>Lets the game run until that agent has begun one more tick.</summary>
        private void Step(int editor, Agent agent)
        {
            pausers.Add(editor);
            if (stepped == null) watches[editor].IsStepping = true;
            (stepped, stepsLeft, stepEnds) = (stepped ?? agent, stepsLeft + 1, clock.Elapsed.TotalSeconds + LongestStepSeconds);
            Turn(false);
        }

        private void EndStep()
        {
            (stepped, stepsLeft) = (null, 0);
            foreach (Watch watch in watches.Values) watch.IsStepping = false;
            Turn(pausers.Count > 0);
        }

        private void Turn(bool isPaused)
        {
            suspended.ForEach(agent => agent.Mark(Mode.Suspended, false));
            suspended.Clear();
            IsPaused = isPaused;
            if (isPaused) roster.Agents.ToList().ForEach(Suspend);
        }

        private void Suspend(Agent agent)
        {
            agent.Mark(Mode.Suspended, true);
            suspended.Add(agent);
        }

        /// <summary>What one editor is watching, and how much of it has been sent.</summary>
        private sealed class Watch
        {
            public int Editor, Id, Sent;
            public string Name = "";
            public bool IsStepping;

            /// <summary>Absent while the game has no agent of that name.</summary>
            public Recorder? Recorder;
            public Piece? Piece;
            public Edition? Edition;
        }
    }
}
