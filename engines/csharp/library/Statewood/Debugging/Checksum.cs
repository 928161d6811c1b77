#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The number by which a replay knows that it is still on course, as docs/traces.md specifies it.</summary>
    internal static class Checksum
    {
        private const uint Start = 0x811C9DC5;

        public static uint Of(Agent agent)
        {
            List<Node> states = agent.ActiveStates();
            uint sum = Mix(MixNumber(Start, agent.Time), agent.Generator.Random);
            foreach (Node state in states) sum = Mix(MixText(sum, state.Id), agent.IntIn(state.Ticks));
            foreach (Node node in states.SelectMany(state => state.TreeNodes).Where(agent.IsRunning)) sum = MixText(sum, node.Id);
            foreach (Variable each in agent.Tables.Variables)
                if (each.Node == null && !each.IsConst && each.Shared < 0) sum = MixValue(sum, each.Type, agent.ReadVariable(each));
            return sum;
        }

        private static uint Mix(uint sum, long word)
        {
            uint mixed = unchecked((sum ^ (uint)word) * 0x01000193);
            return mixed ^ (mixed >> 15);
        }

        private static uint MixNumber(uint sum, double value)
        {
            // Processors do not agree on the bits of NaN.
            long bits = double.IsNaN(value) ? 0x7FF8000000000000 : BitConverter.DoubleToInt64Bits(value);
            return Mix(Mix(sum, bits), bits >> 32);
        }

        private static uint MixText(uint sum, string? text) => Mix(sum, (text ?? "").Aggregate(Start, (own, unit) => Mix(own, unit)));

        private static uint MixValue(uint sum, DataType type, object? value) => type.Kind switch
        {
            Kind.Number => MixNumber(sum, (double)value!),
            Kind.Text => MixText(sum, (string?)value),
            Kind.Vector when value is Vector vector => MixNumber(MixNumber(MixNumber(sum, vector.X), vector.Y), vector.Z),
            Kind.List when value is Collection list => Mix(list.Boxed().Aggregate(sum, (before, item) => MixValue(before, type.Part!, item)), list.Count),
            Kind.Map when value is Collection map => Mix(
                map.Boxed().Cast<object?[]>().Aggregate(sum, (before, entry) => MixValue(MixValue(before, type.KeyType!, entry[0]), type.Part!, entry[1])), map.Count),
            Kind.Ref => Mix(sum, value == null ? 0 : 1),
            _ => Mix(sum, value is true ? 1 : 0),
        };
    }
}
