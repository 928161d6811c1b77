// A release has no recording and no socket. These do nothing, so that a game's code needs no #if.
#nullable enable
#pragma warning disable CS1591, CA1822

namespace Statewood
{
    using System;

    /// <summary>In a release it never connects.</summary>
    public sealed class LiveLink : IDisposable
    {
        public LiveLink(string name = "Game", bool control = false, int port = 4170, Func<object, string?>? nameRef = null) { }

        public event Action<string>? Noticed { add { } remove { } }

        public bool IsConnected => false;

        public bool IsPaused => false;

        public void Add(Agent agent, string name) { }

        public void Add(Group group, string name) { }

        public void Remove(Agent agent) { }

        public void Remove(Group group) { }

        public void Update() { }

        public void Dispose() { }
    }

    /// <summary>In a release it keeps nothing.</summary>
    public sealed class KeptTrace : IDisposable
    {
        public KeptTrace(Agent agent, double seconds = 30, Func<object, string?>? nameRef = null) { }

        public KeptTrace(Squad squad, double seconds = 30, Func<object, string?>? nameRef = null) { }

        public string Write() => throw new StatewoodException("not-loaded", "The graphs were built with --release, so there is no trace to write. Build them again without that.");

        public void Dispose() { }
    }
}
