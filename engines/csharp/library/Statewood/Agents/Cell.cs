#nullable enable

namespace Statewood.Internal
{
    using System;

    /// <summary>For generated code: a shared variable.</summary>
    public sealed class Cell
    {
        internal Cell(Variable variable) : this(variable.Type, variable.Initial, variable.IsConst)
        {
        }

        internal Cell(DataType type, object? initial, bool isConst)
        {
            (Type, IsConst) = (type, isConst);
            Write(initial, null);
            IsGiven = false;
        }

        /// <summary>A number; 1 or 0 for a boolean; or how often a flag was set, negated while it is unset.</summary>
        public double Number { get; internal set; }

        /// <summary>A vector.</summary>
        public Vector Vector { get; private set; }

        /// <summary>A text, an object, a list or a map.</summary>
        public object? Reference { get; private set; }

        internal DataType Type { get; set; }

        internal bool IsConst { get; }

        internal bool IsGiven { get; set; }

        /// <summary>It comes from a snapshot, and no graph has declared it since.</summary>
        internal bool IsRestored { get; set; }

        /// <summary>The highest count of a flag that any member has seen.</summary>
        internal double Cleared { get; set; }

        /// <summary>For recordings, which say who changed it.</summary>
        internal int Writes { get; private set; }

        internal Agent? Writer { get; set; }

        /// <summary>Writes a number.</summary>
        public void Set(double value, Agent? writer)
        {
            Number = value;
            NoteWrite(writer);
        }

        /// <summary>Writes a boolean or a flag.</summary>
        public void Set(bool value, Agent? writer) =>
            Set(Type.Kind != Kind.Flag ? (value ? 1 : 0) : value ? Math.Abs(Number) + 1 : 0 - Math.Abs(Number), writer);

        /// <summary>Writes a vector.</summary>
        public void Set(Vector value, Agent? writer)
        {
            Vector = value;
            NoteWrite(writer);
        }

        /// <summary>Writes a text, an object, a list or a map.</summary>
        public void SetReference(object? value, Agent? writer)
        {
            Reference = value;
            NoteWrite(writer);
        }

        /// <summary>A member has seen the flag up to that count.</summary>
        public void Saw(double count) => Cleared = Math.Max(Cleared, count);

        /// <summary>A flag is set until a member has seen it.</summary>
        internal object? Read() => Type.Kind switch
        {
            Kind.Number => Number,
            Kind.Boolean => Number != 0,
            Kind.Flag => Number > Cleared,
            Kind.Vector => Vector,
            _ => Agent.Published(Reference),
        };

        internal void Write(object? value, Agent? writer)
        {
            if (Type.Kind == Kind.Number) Set((double)value!, writer);
            else if (Type.Kind is Kind.Boolean or Kind.Flag) Set((bool)value!, writer);
            else if (Type.Kind == Kind.Vector) Set((Vector)value!, writer);
            else SetReference(value, writer);
        }

        private void NoteWrite(Agent? writer)
        {
            IsGiven = true;
            Writes = unchecked(Writes + 1);
            Writer = writer;
        }
    }
}
