#nullable enable

namespace Statewood.Internal
{
    using System;

    /// <summary>For generated code: an event. An agent uses each again once it has been delivered, so sending makes no garbage.</summary>
    public sealed class Message
    {
        private Field[] fields = Array.Empty<Field>();

        internal Message()
        {
        }

        /// <summary>The number by which generated code knows its name.</summary>
        public int Code => Type.Code;

        /// <summary>It has been offered in an earlier tick.</summary>
        public bool IsBuffered { get; internal set; }

        internal EventType Type { get; set; } = null!;

        internal double Until { get; set; }

        /// <summary>Something else holds it, so it must not be used again.</summary>
        internal bool IsKept { get; set; }

        internal int Count { get; private set; }

        /// <summary>The next of the spare ones.</summary>
        internal Message? Next { get; set; }

        /// <summary>Its name, or "" for none.</summary>
        public static string NameOf(Message? message) => message?.Type.Name ?? "";

        /// <summary>A field that is a vector; or, in the first part, a number or a boolean.</summary>
        public static Vector PartsOf(Message? message, int field) => Find(message, field).Parts;

        /// <summary>Any other field, or null.</summary>
        public static object? ReferenceOf(Message? message, int field) => Find(message, field).Reference;

        /// <summary>For an event that has armed a transition.</summary>
        public static Message? Keep(Message? message)
        {
            if (message?.IsKept == false) message.IsKept = true;
            return message;
        }

        /// <summary>Adds a number.</summary>
        public Message With(int field, double value) => Add(field, new Vector(value, 0), null);

        /// <summary>Adds a boolean.</summary>
        public Message With(int field, bool value) => Add(field, new Vector(value ? 1 : 0, 0), null);

        /// <summary>Adds a vector.</summary>
        public Message With(int field, Vector value) => Add(field, value, null);

        /// <summary>Adds a text, an object, a list or a map.</summary>
        public Message WithReference(int field, object? value) => Add(field, default, value);

        internal Message WithBoxed(int field, DataType type, object? value) => type.Kind switch
        {
            Kind.Number => With(field, (double)value!),
            Kind.Boolean or Kind.Flag => With(field, (bool)value!),
            Kind.Vector => With(field, (Vector)value!),
            _ => WithReference(field, value),
        };

        internal Message WithFieldsOf(Message other)
        {
            for (int at = 0; at < other.Count; at++) Add(other.fields[at].Index, other.fields[at].Parts, other.fields[at].Reference);
            return this;
        }

        internal (Parameter Field, object? Value) FieldAt(int at, Tables tables)
        {
            Field field = fields[at];
            Parameter declared = tables.PayloadFields[field.Index];
            return (declared, declared.Type.Kind switch
            {
                Kind.Number => field.Parts.X,
                Kind.Boolean or Kind.Flag => field.Parts.X != 0,
                Kind.Vector => field.Parts,
                _ => field.Reference,
            });
        }

        internal ref object? ReferenceAt(int at) => ref fields[at].Reference;

        internal void Clear()
        {
            while (Count > 0) fields[--Count].Reference = null;
            IsBuffered = false;
        }

        private static Field Find(Message? message, int field)
        {
            for (int at = 0; at < message?.Count; at++)
                if (message.fields[at].Index == field) return message.fields[at];
            return default;
        }

        private Message Add(int field, Vector parts, object? reference)
        {
            if (Count == fields.Length) Array.Resize(ref fields, Count + 1);
            fields[Count++] = new Field { Index = field, Parts = parts, Reference = reference };
            return this;
        }

        private struct Field
        {
            public int Index;
            public Vector Parts;
            public object? Reference;
        }
    }
}
