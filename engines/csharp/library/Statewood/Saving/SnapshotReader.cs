#nullable enable

namespace Statewood.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Checks a whole snapshot before anything is changed, and turns its values into those that an agent holds.</summary>
    internal sealed class SnapshotReader
    {
        /// <summary>The parts of docs/snapshots.md that this library reads. A key that ends in ? may be absent.</summary>
        private static readonly JsonObject Shapes = (JsonObject)Json.Parse(@"{
            'agent': {'status': 'status', 'paused': 'boolean', 'time': 'seconds', 'ticks': 'whole', 'seed': 'number', 'random': 'number',
                'variables': ['value'], 'given': ['value'], 'start?': 'text', 'variants?': ['text'], 'names?': 'number',
                'states': [{'id': 'text', 'enteredAt': 'seconds', 'ticks': 'whole', 'clocks': ['clock'], 'result?': 'result', 'previous?': 'text'}],
                'running': ['node'], 'history': [{'id': 'text', 'child': 'text'}], 'cooldowns': ['clock'],
                'caches': [{'clock': 'clock', 'result': 'value', 'totals?': ['any number']}],
                'events': ['event'], 'raised': ['event'], 'instances': [{'id': 'text'}],
                'spread?': {'owed': 'seconds', 'turn': 'whole', 'wait?': 'whole'},
                'delayed?': [{'node': 'text', 'state': 'text', 'due': 'seconds', 'event': 'event'}],
                'callbacks?': [{'node': 'text', 'name': 'text'}],
                'claims?': [{'node': 'text', 'name': 'text', 'key?': 'value', 'as?': 'text'}],
                'reused?': [{'name': 'text', 'heir': 'text'}],
                'mounts?': {'removed': ['text'], 'added': [{'node': {'id': 'text'}}]}},
            'squad': {'variables': ['value']},
            'value': {'name': 'text', 'type': 'text', 'node?': 'text', 'counts?': ['number'], 'lost?': 'boolean'},
            'event': {'name': 'text', 'payload': ['value'], 'until?': 'any number', 'heard?': 'boolean'},
            'clock': {'key': 'text', 'due': 'any number', 'length': 'any number', 'position?': 'text', 'event?': 'event'},
            'node': {'id': 'text', 'sort': 'text', 'state': 'text', 'position': 'position', 'parent?': 'text', 'heard?': 'boolean',
                'data?': ['any number'], 'marks?': [{'id': 'text', 'value': 'any number'}], 'items?': 'value',
                'task?': {'name': 'text', 'args': ['value'], 'startedAt': 'seconds', 'result?': 'result', 'awaited?': 'boolean'}}
        }".Replace('\'', '"'))!;

        private readonly Func<string, object?>? restoreRef;
        private readonly List<JsonObject> values = new List<JsonObject>();

        public SnapshotReader(Func<string, object?>? restoreRef) => this.restoreRef = restoreRef;

        public JsonObject ReadAgent(string text)
        {
            JsonObject saved = Read(text, "statewoodSnapshot", "agent");
            return saved["status"] is "running" == saved.Children("states").Any() ? saved : throw Damaged("it has active states exactly when it is running, and this one does not");
        }

        public JsonObject ReadSquad(string text) => Read(text, "statewoodSquad", "squad");

        public IEnumerable<Mismatch> LostRefs() => values.Where(each => each.Is("lost")).Select(each =>
            new Mismatch("lost-ref", each.OptionalText("node"), $"\"{each.Text("name")}\" held one of the game's objects, and is now null. Give Save a saveRef, and Restore a restoreRef."));

        private static StatewoodException Damaged(string detail) => new StatewoodException("bad-snapshot", $"This snapshot is damaged: {detail}.");

        private static string? Expected(string shape, object? value) => shape switch
        {
            "text" => value is string ? null : "text",
            "boolean" => value is bool ? null : "true or false",
            "number" => value is double number && Numbers.IsFinite(number) ? null : "a number",
            "any number" => DataType.DecodeNumber(value) != null ? null : "a number",
            "seconds" => value is double and >= 0 and <= double.MaxValue ? null : "a number of seconds",
            "whole" => value is double and >= 0 and <= uint.MaxValue and double whole && whole == Math.Floor(whole) ? null : "a whole number",
            "position" => value is double and >= 1 and <= int.MaxValue ? Expected("whole", value) : "a whole number from 1",
            "result" => value is "success" or "failure" ? null : "success or failure",
            _ => Agent.StatusFor(value) != null ? null : "running, success, failure or stopped",
        };

        private JsonObject Read(string text, string mark, string shape)
        {
            object? parsed;
            try
            {
                parsed = Json.Parse(text ?? "");
            }
            catch (FormatException error)
            {
                throw Damaged(error.Message);
            }
            if (!(parsed is JsonObject saved && saved[mark] is double version)) throw Damaged($"it has no \"{mark}\", so it is not that of {(shape == "agent" ? "an agent" : "a squad")}");
            if (version > 1) throw new StatewoodException("newer-version", $"This snapshot has version {Numbers.Print(version)}, and this library reads up to 1. Build with a later statewood.");
            Check(saved, shape, "snapshot");
            values.ForEach(Decode);
            return saved;
        }

        private void Check(object? value, object? shape, string path)
        {
            switch (shape)
            {
                case string name when Shapes.Has(name):
                    Check(value, Shapes[name], path);
                    if (name == "value") values.Add((JsonObject)value!);
                    break;
                case string name when Expected(name, value) is string expected:
                    throw Damaged($"{path} has to be {expected}");
                case List<object?> item:
                    List<object?> items = value as List<object?> ?? throw Damaged($"{path} has to be a list");
                    for (int at = 0; at < items.Count; at++) Check(items[at], item[0], $"{path} › {Numbers.Print(at + 1)}");
                    break;
                case JsonObject keys:
                    JsonObject members = value as JsonObject ?? throw Damaged($"{path} has to be an object");
                    foreach (KeyValuePair<string, object?> each in keys)
                    {
                        string key = each.Key.TrimEnd('?');
                        if (key == each.Key || members.Has(key)) Check(members[key], each.Value, $"{path} › {key}");
                    }
                    break;
            }
        }

        private void Decode(JsonObject saved)
        {
            object? Restore(object? id)
            {
                if (restoreRef == null) saved["lost"] = true;
                // Another engine may have saved a number, or any other JSON.
                return restoreRef?.Invoke(id as string ?? Json.Write(id));
            }
            object? value = saved.Has("value") ? DataType.Parse(saved.Text("type")).Decode(saved["value"], Restore) : DataType.Misfit;
            saved["value"] = value != DataType.Misfit ? value : throw Damaged($"the value of \"{saved.Text("name")}\" is not of the type {saved.Text("type")}");
        }
    }
}
