#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using Statewood.Internal;

    /// <summary>The library has refused a call, and nothing has changed.</summary>
    public class StatewoodException : Exception
    {
        internal StatewoodException(string code, string message, Exception? cause = null) : base(message, cause) => Code = code;

        /// <summary>The kind of problem, such as <c>bad-snapshot</c>. It is the same in every engine.</summary>
        public string Code { get; }
    }

    /// <summary>Game code threw, or the graph met a limit. The agent is in a valid state, and runs on.</summary>
    public sealed class AgentException : StatewoodException
    {
        private readonly List<Exception> others = new List<Exception>();

        internal AgentException(Agent agent, Place place, string code, string detail, Exception? cause)
            : base(code, $"{place}: {detail}", cause)
        {
            Agent = agent;
            Node = place.Node.Id;
            Hook = place.Hook;
        }

        /// <summary>The agent that it happened to.</summary>
        public Agent Agent { get; }

        /// <summary>The id of the node whose code was running.</summary>
        public string Node { get; }

        /// <summary>The key of that code, such as <c>enter</c> or <c>when</c>.</summary>
        public string Hook { get; }

        /// <summary>When it is thrown rather than handled: the errors that followed it in the same call.</summary>
        public IReadOnlyList<Exception> Others => others;

        internal static void ThrowFirst(List<Exception>? unhandled)
        {
            if (unhandled == null) return;
            (unhandled[0] as AgentException)?.others.AddRange(unhandled.GetRange(1, unhandled.Count - 1));
            System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(unhandled[0]).Throw();
        }
    }
}
