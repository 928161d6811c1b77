#if UNITY_5_3_OR_NEWER
#nullable enable

namespace Statewood
{
    using UnityEngine;

    /// <summary>With one of these in the scene, <c>statewood edit</c> lists the agents' components. It works in Unity's editor and in development builds.</summary>
    public sealed class LiveAttach : MonoBehaviour
    {
        [SerializeField, Tooltip("Lets the editor pause, step, set values, send events and change tuning.")]
        private bool control = false;

        [SerializeField]
        private int port = 4170;

        /// <summary>Null where the game does not attach.</summary>
        public LiveLink? Link { get; private set; }

        /// <summary>The one in the scene, which saves each agent a search. It is null again when play ends.</summary>
        internal static LiveAttach? Current { get; private set; }

        private void Awake()
        {
            // A Web build has no threads or sockets.
            if (!Debug.isDebugBuild || Application.platform == RuntimePlatform.WebGLPlayer) return;
            Link = new LiveLink(Application.productName, control, port, held => held is Object own && own != null ? own.name : null);
            Link.Noticed += text => Debug.Log(text, this);
            Current = this;
            // Otherwise Unity stops the game as soon as the browser has the focus.
            Application.runInBackground = true;
        }

        private void LateUpdate() => Link?.Update();

        private void OnDestroy()
        {
            if (ReferenceEquals(Current, this)) Current = null;
            Link?.Dispose();
        }
    }
}
#endif
