// The game's side of the runner. A class that derives from each is generated for the graphs of the cases.
using System;
using Statewood.Internal;

namespace Statewood.Runner
{
    /// <summary>One agent's game code.</summary>
    internal abstract class Host : IStandIn
    {
        public Player Player { get; set; } = null!;

        public string Name { get; set; } = "";

        public Agent Agent { get; set; } = null!;

        public abstract Agent Create(object? owner);

        public static object? Fit(string type, object? answer) => Agent.Fit(DataType.Parse(type), answer, "the answer");

        public bool TryAnswer(string name, object?[] arguments, out object? answer) => Player.Ask(new object?[] { "ask", Name, name, arguments }, Agent, null, out answer);

        protected object? Call(string name, object?[] arguments)
        {
            Player.Ask(new object?[] { "call", Name, name, arguments }, Agent, null, out object? answer);
            return answer;
        }

        protected Work Poll(TaskRun task, string name, object?[] arguments)
        {
            if (task.IsStarting)
            {
                Status? early = Agent.StatusFor(Phase(task, name, task.IsResuming ? "resume" : "start", arguments));
                if (early is Status.Success or Status.Failure) return early.Value;
                if (Agent.ResultOf(Agent.Tables.Nodes[task.Node]) is Status told) return told;
            }
            return Agent.StatusFor(Phase(task, name, "update", arguments) ?? "running") ?? throw new InvalidCastException("That is not a status.");
        }

        protected void Cancel(TaskRun task, string name, object?[] arguments) => Phase(task, name, "cancel", arguments);

        private object? Phase(TaskRun task, string name, string phase, object?[] arguments)
        {
            Player.Ask(new object?[] { "task", Name, name, phase, arguments }, Agent, task, out object? answer);
            return answer;
        }
    }

    internal abstract class GameObject
    {
        public Player Player { get; set; } = null!;

        public string Name { get; set; } = "";

        public bool IsDestroyed { get; set; }

        public override string ToString() => Name;

        protected static object? Fit(string type, object? answer) => Host.Fit(type, answer);

        protected object? Read(string field)
        {
            Player.Ask(new object?[] { "field", field, this }, null, null, out object? answer);
            return answer;
        }
    }
}
