// The members of Unity and Godot that the library and the components use, as their references declare them. Nothing here runs.
#nullable disable
#pragma warning disable
using System;

[assembly: System.Reflection.AssemblyVersion("1.0")]

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => throw null;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
        public static float Distance(Vector3 a, Vector3 b) => throw null;
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) => throw null;
    }

    public class Object
    {
        public string name { get; set; }
        public static bool operator ==(Object x, Object y) => throw null;
        public static bool operator !=(Object x, Object y) => throw null;
    }

    public sealed class GameObject : Object { }

    public class Component : Object
    {
        public GameObject gameObject { get; }
        public Transform transform { get; }
        public T GetComponent<T>() => throw null;
        public bool TryGetComponent<T>(out T component) => throw null;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; }
    }

    public class MonoBehaviour : Behaviour { }

    public sealed class SerializeField : Attribute { }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public class Time
    {
        public static float deltaTime { get; }
        public static float fixedDeltaTime { get; set; }
    }

    public class Debug
    {
        public static bool isDebugBuild { get; }
        public static void Log(object message, Object context) { }
        public static void LogError(object message, Object context) { }
    }

    public enum RuntimePlatform { WebGLPlayer = 17 }

    public class Application
    {
        public static RuntimePlatform platform { get; }
        public static string productName { get; }
        public static bool runInBackground { get; set; }
    }
}

namespace UnityEditor
{
    public sealed class Handles
    {
        public static void Label(UnityEngine.Vector3 position, string text) { }
    }
}

namespace Godot
{
    public struct Vector2
    {
        public float X, Y;
        public Vector2(float x, float y) => throw null;
    }

    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => throw null;
    }

    public class GodotObject
    {
        public static bool IsInstanceValid(GodotObject instance) => throw null;
    }

    public class Node : GodotObject
    {
        public virtual void _Ready() { }
        public virtual void _PhysicsProcess(double delta) { }
        public virtual void _ExitTree() { }
    }
}
