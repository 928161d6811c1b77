// The engines' own vectors have floats, so a graph's vector is rounded on its way out.
namespace Statewood
{
    public readonly partial struct Vector
    {
#if UNITY_5_3_OR_NEWER
        /// <summary>From Unity.</summary>
        public static implicit operator Vector(UnityEngine.Vector3 value) => new Vector(value.x, value.y, value.z);

        /// <summary>From Unity.</summary>
        public static implicit operator Vector(UnityEngine.Vector2 value) => new Vector(value.x, value.y);

        /// <summary>To Unity.</summary>
        public static implicit operator UnityEngine.Vector3(Vector value) => new UnityEngine.Vector3((float)value.X, (float)value.Y, (float)value.Z);

        /// <summary>To Unity, without the third part.</summary>
        public static explicit operator UnityEngine.Vector2(Vector value) => new UnityEngine.Vector2((float)value.X, (float)value.Y);
#endif
#if GODOT
        /// <summary>From Godot.</summary>
        public static implicit operator Vector(Godot.Vector3 value) => new Vector(value.X, value.Y, value.Z);

        /// <summary>From Godot.</summary>
        public static implicit operator Vector(Godot.Vector2 value) => new Vector(value.X, value.Y);

        /// <summary>To Godot.</summary>
        public static implicit operator Godot.Vector3(Vector value) => new Godot.Vector3((float)value.X, (float)value.Y, (float)value.Z);

        /// <summary>To Godot, without the third part.</summary>
        public static explicit operator Godot.Vector2(Vector value) => new Godot.Vector2((float)value.X, (float)value.Y);
#endif
    }
}
