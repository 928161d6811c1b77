// The rows of the tables. A field is named by its id, and is -1 where there is none.
#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    internal sealed class Parameter
    {
        public readonly string Name;
        public readonly DataType Type;

        public Parameter(JsonObject row) => (Name, Type) = (row.Text("name"), DataType.Parse(row.Text("type")));
    }

    /// <summary>A host function, or a field of a declared type.</summary>
    internal sealed class Question
    {
        public readonly int Index;
        public readonly string Name;

        /// <summary>Its name in C#, unless no game has to supply it.</summary>
        public readonly string? Member;
        public readonly Parameter[] Parameters;
        public readonly DataType? Returns;

        /// <summary>For a field: its values by the object's name, and its default.</summary>
        public readonly Dictionary<string, object?>? Previews;
        public readonly object? Blank;

        public Question(JsonObject row, int index)
        {
            (Index, Name, Member) = (index, row.Text("name"), row.OptionalText("member"));
            Parameters = row.Children("params").Select(each => new Parameter(each)).ToArray();
            Returns = row.Has("returns") ? DataType.Parse(row.Text("returns")) : null;
            Previews = row.Has("previews") ? row.Each<List<object?>>("previews").ToDictionary(pair => (string)pair[0]!, pair => pair[1]) : null;
            Blank = row["blank"];
        }
    }

    internal sealed class Variable
    {
        public readonly string Name;
        public readonly string? Node;
        public readonly DataType Type;
        public readonly bool IsConst, IsItem;
        public readonly int[] Fields;
        public readonly int Given, Shared;
        public readonly string[] Formerly;

        /// <summary>Only a shared variable has it, since generated code gives the others theirs.</summary>
        public readonly object? Initial;

        public Variable(JsonObject row)
        {
            (Name, Node, Type) = (row.Text("name"), row.OptionalText("node"), DataType.Parse(row.Text("type")));
            (IsConst, IsItem, Fields) = (row.Is("isConst"), row.Is("isItem"), row.Ints("fields"));
            (Given, Shared, Formerly) = (row.Int("given"), row.Int("shared"), row.Each<string>("formerly").ToArray());
            if (Shared >= 0) Initial = Type.Decode(row["initial"], name => name);
        }
    }

    internal sealed class Clock
    {
        public readonly int Due, Length, ArmedBy;
        public readonly string Key, Position, Hook;
        public readonly string[] Events;

        public Clock(JsonObject row, string? key = null)
        {
            (Due, Length, ArmedBy) = (row.Int("due"), row.Int("length"), row.Int("armedBy"));
            (Key, Position, Hook) = (key ?? row.Text("key"), row.Text("position"), row.Text("hook"));
            Events = row.Each<string>("events").ToArray();
        }
    }

    internal sealed class Cache
    {
        public readonly Clock Clock;
        public readonly Variable Result;
        public readonly int Totals;

        public Cache(JsonObject row) =>
            (Clock, Result, Totals) = (new Clock(row.Child("clock")!, row.Text("key")), new Variable(row.Child("result")!), row.Int("totals"));
    }

    internal sealed class Claim
    {
        public readonly string Name;
        public readonly int Held;
        public readonly DataType? KeyType;
        public readonly Variable? As;

        public Claim(JsonObject row, Tables tables)
        {
            (Name, Held) = (row.Text("name"), row.Int("held"));
            KeyType = row.Has("keyType") ? DataType.Parse(row.Text("keyType")) : null;
            As = row.Has("variable") ? tables.Variables[row.Int("variable")] : null;
        }
    }

    /// <summary>A state or a tree node.</summary>
    internal sealed class Node
    {
        public readonly int Index, Last;
        public readonly string Id, Kind;
        public readonly Clock? Cooldown;
        public readonly Claim? Claim;
        public Node? Parent;
        public Node[] Children = Array.Empty<Node>();

        /// <summary>A state is its own.</summary>
        public Node State = null!;

        // Of a state.
        public readonly bool IsState, IsParallel, IsLink;
        public readonly int Lane, Ticks, EnteredAt, History, Previous;
        public readonly string[] Tags;
        public readonly Clock[] Clocks;
        public Node[] TreeNodes = Array.Empty<Node>();

        /// <summary>Its value in the graph's enum.</summary>
        public int Number;

        // Of a tree node.
        public readonly string Sort;
        public readonly int Running, Mark, Items = -1, Handle = -1, StartedAt = -1;
        public readonly int[] Data, Arguments = Array.Empty<int>();
        public readonly bool WaitsForEvent;
        public readonly DataType? ItemsType;
        public readonly Variable? Item;
        public readonly Question? Task;

        private JsonObject? row;

        public Node(JsonObject row, int index, Tables tables)
        {
            this.row = row;
            (Index, Last, Id, Kind) = (index, row.Int("last"), row.Text("id"), row.Text("kind"));
            Cooldown = row.Child("cooldown") is JsonObject cooldown ? new Clock(cooldown, Id) : null;
            Claim = row.Child("claim") is JsonObject claim ? new Claim(claim, tables) : null;
            (IsState, IsParallel, IsLink) = (Kind == "state", row.Is("parallel"), row.Is("isLink"));
            (Lane, Ticks, EnteredAt, History, Previous) = (row.Int("lane"), row.Int("ticks"), row.Int("enteredAt"), row.Int("history"), row.Int("previous"));
            Tags = row.Each<string>("tags").ToArray();
            Clocks = row.Children("clocks").Select(clock => new Clock(clock)).ToArray();
            (Sort, Running, Mark, Data) = (row.Text("sort"), row.Int("running"), row.Int("mark"), row.Ints("data"));
            WaitsForEvent = row.Each<string>("events").Any();
            if (row.Child("each") is JsonObject each)
                (Items, ItemsType, Item) = (each.Int("items"), DataType.Parse(each.Text("type")), tables.Variables[each.Int("item")]);
            if (row.Child("task") is JsonObject task)
                (Task, Handle, StartedAt, Arguments) = (tables.Questions[task.Int("host")], task.Int("handle"), task.Int("startedAt"), task.Ints("args"));
        }

        /// <summary>What its lane holds while it is active and has no result.</summary>
        public int Tag => (Index + 1) << 2;

        public bool Contains(Node inner) => Index <= inner.Index && inner.Index <= Last;

        public void Connect(Node[] nodes)
        {
            Parent = row!.Int("parent") < 0 ? null : nodes[row.Int("parent")];
            State = IsState ? this : nodes[row.Int("state")];
            Children = Array.ConvertAll(row.Ints("children"), index => nodes[index]);
            TreeNodes = Array.ConvertAll(row.Ints("treeNodes"), index => nodes[index]);
            row = null;
        }
    }

    /// <summary>Where code is written on a node.</summary>
    internal sealed class Place
    {
        public readonly Node Node;
        public readonly string Hook;
        private readonly string? list;
        private readonly int item;

        public Place(Node node, string hook, string? list = null, int item = 0) => (Node, Hook, this.list, this.item) = (node, hook, list, item);

        public override string ToString()
        {
            string within = list == null ? "" : $" › {(list == "listen" ? "listener" : list.TrimEnd('s'))} {Numbers.Print(item + 1)}";
            return Node.Id + within + (Hook.Length > 0 ? " › " + Hook : "");
        }
    }

    internal sealed class EventType
    {
        public readonly string Name;

        /// <summary>Its value in the graph's enum, or -1.</summary>
        public readonly int Index;
        public readonly int Code;
        public readonly bool IsHandled, IsBuffered;
        public readonly string[] Payload;

        public EventType(string name, int index, int code, bool isHandled, bool isBuffered, string[] payload) =>
            (Name, Index, Code, IsHandled, IsBuffered, Payload) = (name, index, code, isHandled, isBuffered, payload);
    }
}
