#if UNITY_5_3_OR_NEWER
#nullable enable

namespace Statewood
{
    using System;
    using UnityEngine;
    using Statewood.Internal;

    /// <summary>When a component ticks its agent.</summary>
    public enum TickIn
    {
        /// <summary>In each drawn frame.</summary>
        Update,

        /// <summary>In each step of the physics.</summary>
        FixedUpdate,

        /// <summary>The game ticks it.</summary>
        Never,
    }

    /// <summary>A const that the inspector may give another value than the graph's.</summary>
    [Serializable]
    public struct Tuning<T>
    {
        /// <summary>Without it, the variant's value stands.</summary>
        public bool IsOverridden;

        /// <summary>The value for this game object.</summary>
        public T Value;
    }

    /// <summary>Runs a graph on a game object. Each built graph has a component that derives from this.</summary>
    public abstract class AgentBehaviour<TAgent> : MonoBehaviour where TAgent : Agent
    {
        [SerializeField]
        private TickIn tickIn = TickIn.Update;

        [SerializeField, Tooltip("Turn it off to call Agent.Start or Agent.Restore yourself, such as to join a squad.")]
        private bool startsByItself = true;

        private TAgent? agent;
        private LiveAttach? live;

        /// <summary>It is made when it is first needed, so another component may set its first values in <c>Awake</c>.</summary>
        public TAgent Agent => agent ??= Prepared(CreateAgent());

        /// <summary>For generated code.</summary>
        protected abstract TAgent CreateAgent();

        /// <summary>For generated code: the component of this game object that implements the interface.</summary>
        protected T Require<T>() where T : class
        {
            if (TryGetComponent(out T found)) return found;
            enabled = false;
            throw new InvalidOperationException($"\"{name}\" needs a component that implements {typeof(TAgent).Name}.{typeof(T).Name}. Add one beside its {GetType().Name}.");
        }

        /// <summary>Unity calls it.</summary>
        protected void Start()
        {
            if (startsByItself && !Agent.HasStarted) Agent.Start();
            live = LiveAttach.Current;
            if (live != null) live.Link?.Add(Agent, name);
        }

        /// <summary>Unity calls it.</summary>
        protected void Update()
        {
            if (tickIn == TickIn.Never || agent?.HasStarted != true) return;
            if (tickIn == TickIn.Update) agent.Tick(Time.deltaTime);
            agent.Frame(Time.deltaTime);
        }

        /// <summary>Unity calls it.</summary>
        protected void FixedUpdate()
        {
            if (tickIn == TickIn.FixedUpdate && agent?.HasStarted == true) agent.Tick(Time.fixedDeltaTime);
        }

        /// <summary>Unity calls it.</summary>
        protected void OnDestroy()
        {
            if (agent == null) return;
            if (live != null) live.Link?.Remove(agent);
            if (agent.Group is Group group) group.Remove(agent);
            else agent.Stop();
        }

#if UNITY_EDITOR
        /// <summary>Unity calls it.</summary>
        protected void OnDrawGizmos()
        {
            if (agent?.HasStarted == true) UnityEditor.Handles.Label(transform.position, agent.ToString());
        }
#endif

        private TAgent Prepared(TAgent made)
        {
            // Only Unity's own == knows that an object has been destroyed.
            made.IsDestroyed = held => held is UnityEngine.Object own && own == null;
            made.Failed += error => Debug.LogError(error.InnerException == null ? error.Message : $"{error.Message}\n{error.InnerException}", this);
            made.Logged += text => Debug.Log(text, this);
            return made;
        }
    }
}
#endif
