// The blackboard and the contexts, by name.
#nullable enable

namespace Statewood
{
    using System;
    using System.Linq;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        /// <summary>The values that were set before it started.</summary>
        internal (Variable Variable, object? Value)[] Given = Array.Empty<(Variable, object?)>();

        /// <summary>For generated code: nothing has to hear of a write.</summary>
        protected bool WritesDirectly => (mode & (Mode.Unstarted | Mode.Watched)) == 0;

        /// <summary>Reads a variable by the graph's name for it.</summary>
        /// <param name="name">Its name.</param>
        /// <param name="node">For a context variable, the id of a node that can read it.</param>
        public object? Get(string name, string? node = null)
        {
            Variable variable = FindVariable(name, node);
            Sweep();
            return ForGame(ReadVariable(variable));
        }

        /// <summary>Writes a variable by the graph's name for it.</summary>
        /// <param name="name">Its name.</param>
        /// <param name="value">A number, a boolean, a text, a vector, an object, a list or a <c>Dictionary</c>.</param>
        /// <param name="node">For a context variable, the id of a node that can read it.</param>
        public void Set(string name, object? value, string? node = null)
        {
            Variable variable = FindVariable(name, node);
            Assign(variable, Fit(variable.Type, value, $"{variable.Node ?? "blackboard"} › {name}"));
        }

        internal static object? ForGame(object? value) => value switch
        {
            Map<double> map => map.As<object>(),
            Map<bool> map => map.As<object>(),
            Map<Vector> map => map.As<object>(),
            _ => value,
        };

        internal static object? Fit(DataType type, object? given, string where) =>
            type.From(given) is var value && value != DataType.Misfit
                ? value
                : throw new StatewoodException("wrong-type", $"{where}: expected {type.Text}, but found {(given == null ? "null" : given.GetType().Name)}.");

        internal ref int IntIn(int field) => ref IntField(field);

        internal double NumberIn(int field) => (double)ReadField(field)!;

        internal object? ValueIn(int field) => Published(ReadField(field));

        internal void Put(int field, object? value) => WriteField(field, value);

        internal Variable FindVariable(string name, string? node)
        {
            Node? holder = node == null ? null : Tables.FindNode(node) ?? throw new StatewoodException("unknown-node", $"There is no node \"{node}\".");
            for (; holder != null; holder = holder.Parent ?? (holder.IsState ? null : holder.State))
                if ((holder.Item?.Name == name ? holder.Item : Tables.FindVariable(name, holder.Id)) is Variable own) return own;
            return (node == null ? Tables.FindVariable(name) : null)
                ?? throw new StatewoodException("unknown-variable", $"{node ?? "blackboard"}: there is no variable \"{name}\".{Among(Tables.Variables.Where(each => each.Node == node).Select(each => each.Name))}");
        }

        internal object? ReadVariable(Variable variable)
        {
            int[] fields = variable.Fields;
            if (variable.Shared >= 0)
                return variable.Type.Kind == Kind.Flag ? SharedCell(variable.Shared).Number > NumberIn(fields[0]) : SharedCell(variable.Shared).Read();
            return variable.Type.Kind switch
            {
                Kind.Flag => NumberIn(fields[0]) != 0,
                Kind.Vector => new Vector(NumberIn(fields[0]), NumberIn(fields[1]), NumberIn(fields[2])),
                _ => ValueIn(fields[0]),
            };
        }

        internal void WriteVariable(Variable variable, object? value, bool isGiven = true)
        {
            int[] fields = variable.Fields;
            if (variable.Shared >= 0) SharedCell(variable.Shared).Write(value, Has(Mode.Busy) ? this : null);
            else if (variable.Type.Kind == Kind.Flag) WriteField(fields[0], (bool)value! ? 1.0 : 0.0);
            else if (variable.Type.Kind == Kind.Vector && value is Vector vector)
            {
                WriteField(fields[0], vector.X);
                WriteField(fields[1], vector.Y);
                WriteField(fields[2], vector.Z);
            }
            else WriteField(fields[0], value);
            if (variable.Given >= 0 && isGiven) WriteField(variable.Given, true);
        }

        /// <summary>Whether the value is the agent's own, rather than one that follows edits to the graph.</summary>
        internal bool HasOwnValue(Variable variable) =>
            variable.Shared >= 0 ? !variable.IsConst || SharedCell(variable.Shared).IsGiven : variable.Given < 0 || (bool)ReadField(variable.Given)!;

        internal void Retune(Tuned tuned)
        {
            Record("swap");
            More.Tuned = tuned;
            GiveTuning(false);
        }

        internal static object? Published(object? value)
        {
            if (value is Collection { IsDraft: true } draft) draft.IsDraft = false;
            return value;
        }

        /// <summary>For generated code: a field by its id.</summary>
        protected abstract ref int IntField(int id);

        /// <summary>For generated code: a field by its id.</summary>
        protected abstract object? ReadField(int id);

        /// <summary>For generated code: a field by its id.</summary>
        protected abstract void WriteField(int id, object? value);

        /// <summary>For generated code: when a state was entered or a task began, without the garbage of <see cref="ReadField"/>.</summary>
        protected abstract double ReadMoment(int id);

        /// <summary>For generated code: reads a variable of the blackboard.</summary>
        protected object? FetchVariable(string name)
        {
            Sweep();
            return ReadVariable(FindVariable(name, null));
        }

        /// <summary>For generated code: writes a variable of the blackboard.</summary>
        protected void AssignVariable(string name, object? value) => Assign(FindVariable(name, null), value);

        private void Assign(Variable variable, object? value)
        {
            if (Has(Mode.Unstarted))
            {
                if (variable.Node != null) CheckStarted();
                Given = Given.Where(each => each.Variable != variable).Append((variable, value)).ToArray();
            }
            else if (variable.IsConst)
                throw new StatewoodException("assigns-const", $"blackboard: \"{variable.Name}\" is a const, so it can only be set before Start.");
            Sweep();
            WriteVariable(variable, value);
            if (Has(Mode.Watched)) Record("set", variable.Name, value, variable.Node ?? Absent);
        }

        /// <summary>A running agent takes only the consts that the game has not set.</summary>
        private void GiveTuning(bool isStarting)
        {
            foreach ((Variable variable, object? value) in extras?.Tuned?.Values ?? Array.Empty<(Variable, object?)>())
            {
                if (variable.IsConst ? HasOwnValue(variable) : !isStarting || variable.Shared >= 0) continue;
                WriteVariable(variable, value, false);
                if (variable.Shared >= 0) SharedCell(variable.Shared).IsGiven = false;
            }
        }

        private void GiveValues(bool withShared)
        {
            foreach ((Variable variable, object? value) in Given)
                if (withShared || variable.Shared < 0) WriteVariable(variable, value);
        }
    }
}
