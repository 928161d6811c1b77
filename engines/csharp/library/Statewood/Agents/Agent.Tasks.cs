// A task's life: started, polled in each tick, and either ended or cancelled.
#nullable enable

namespace Statewood
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Threading;
    using System.Threading.Tasks;
    using Statewood.Internal;

    public abstract partial class Agent
    {
        private int taskSerial;

        internal double TimeOf(TaskRun run) => IsCurrent(run) ? SecondsSince(ReadMoment(Tables.Nodes[run.Node].StartedAt)) : 0;

        internal CancellationToken TokenOf(TaskRun run) =>
            IsCurrent(run) ? (AwaitedOf(ref HandleOf(run.Node)).Source ??= new CancellationTokenSource()).Token : new CancellationToken(true);

        internal void FinishRun(TaskRun run, Status result)
        {
            ResultWord(result);
            if (IsCurrent(run) && (HandleOf(run.Node) & TaskBits.Outcome) == 0) HandleOf(run.Node) |= (int)result;
        }

        /// <summary>How a running task has ended since it was last polled, if it has, and without throwing.</summary>
        internal Status? ResultOf(Node node)
        {
            ref int handle = ref IntField(node.Handle);
            if ((handle & TaskBits.Outcome) != 0) return (Status)(handle & TaskBits.Outcome);
            bool isDone = (handle & TaskBits.Awaiting) != 0 && AwaitedOf(ref handle).Task!.Status == TaskStatus.RanToCompletion;
            return isDone && StatusOf(AwaitedOf(ref handle).Task!) is var status && status is Status.Success or Status.Failure ? status : null;
        }

        /// <summary>For generated code: calls a task's method, by its index among the questions.</summary>
        protected abstract Work CallTask(int host, TaskRun task, object?[] arguments);

        /// <summary>For generated code: a new handle.</summary>
        protected internal int BeginTask() => (unchecked(++taskSerial) << TaskBits.SerialShift) | TaskBits.Live | TaskBits.Fresh;

        /// <summary>For generated code: only the game's method can say how the task stands, and nothing has to hear of it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool PollsDirectly(int handle) => ((handle & (TaskBits.Outcome | TaskBits.Awaiting)) | (mode & (Mode.Watched | Mode.Previews))) == 0;

        /// <summary>For generated code: the outcome of a poll.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected int TakeWork(ref int handle, Work work)
        {
            int held = handle;
            if ((held & TaskBits.Outcome) != 0 || work.Status is < Status.Success or > Status.Running) return TakeOtherWork(ref handle, work.Task);
            handle = held & ~(TaskBits.Fresh | TaskBits.Restored);
            return (int)work.Status;
        }

        /// <summary>For generated code: any other poll.</summary>
        protected int PollTask(int node) => AsksDirectly ? OutcomeSoFar(ref HandleOf(node)) : PollRecorded(Tables.Nodes[node]);

        /// <summary>For generated code.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected void EndTask(ref int handle)
        {
            if ((handle & TaskBits.HasAwaited) != 0) extras!.Awaited!.Remove(AwaitedOf(ref handle));
            handle = 0;
        }

        /// <summary>For generated code: ends the run, and cancels its token. What the token's callbacks throw passes through.</summary>
        protected TaskRun BeginCancel(ref int handle, int node)
        {
            var run = new TaskRun(this, node, handle & ~(TaskBits.Fresh | TaskBits.Restored));
            CancellationTokenSource? source = (handle & TaskBits.HasAwaited) != 0 ? AwaitedOf(ref handle).Source : null;
            EndTask(ref handle);
            source?.Cancel();
            return run;
        }

        /// <summary>For generated code.</summary>
        protected void EndCancel(int at, Exception? thrown)
        {
            if (thrown != null) ReportThrown(at, thrown);
            place = at;
            RecordHook("task", null, thrown);
        }

        private static Status StatusOf(Task task)
        {
            task.GetAwaiter().GetResult();
            return task is Task<Status> status ? status.Result : task is Task<bool> { Result: false } ? Status.Failure : Status.Success;
        }

        private ref int HandleOf(int node) => ref IntField(Tables.Nodes[node].Handle);

        private bool IsCurrent(TaskRun run) => (HandleOf(run.Node) | (TaskBits.Live - 1)) == (run.Handle | (TaskBits.Live - 1));

        private Awaited AwaitedOf(ref int handle)
        {
            List<Awaited> all = More.Awaited ??= new List<Awaited>();
            foreach (Awaited each in all)
                if (each.Serial == handle >> TaskBits.SerialShift) return each;
            handle |= TaskBits.HasAwaited;
            all.Add(new Awaited { Serial = handle >> TaskBits.SerialShift });
            return all[all.Count - 1];
        }

        private int TakeOtherWork(ref int handle, Task? task)
        {
            if ((handle & TaskBits.Outcome) != 0) return handle & TaskBits.Outcome;
            AwaitedOf(ref handle).Task = task ?? throw new StatewoodException("bad-answer", "A task has to return Running, Success, Failure or a Task.");
            handle = (handle | TaskBits.Awaiting) & ~(TaskBits.Fresh | TaskBits.Restored);
            return OutcomeSoFar(ref handle);
        }

        /// <summary>For a task that has been told to finish, or that is awaited. What it threw is thrown here, on the game's thread.</summary>
        private int OutcomeSoFar(ref int handle)
        {
            if ((handle & TaskBits.Outcome) != 0) return handle & TaskBits.Outcome;
            Task task = AwaitedOf(ref handle).Task!;
            if (!task.IsCompleted) return (int)Status.Running;
            Status status = StatusOf(task);
            return status is Status.Success or Status.Failure ? (int)status : throw new StatewoodException("bad-answer", "A Task completes once, so it has to give Success or Failure.");
        }

        private int PollRecorded(Node node)
        {
            object?[] arguments = Array.ConvertAll(node.Arguments, ValueIn);
            Status Poll()
            {
                ref int handle = ref IntField(node.Handle);
                if (TakeOffered() is Func<object?> offered) return (Status)TakeWork(ref handle, StatusFor(offered()) ?? default);
                if ((handle & (TaskBits.Outcome | TaskBits.Awaiting)) != 0) return (Status)OutcomeSoFar(ref handle);
                return (Status)TakeWork(ref handle, CallTask(node.Task!.Index, new TaskRun(this, node.Index, handle), arguments));
            }
            return (int)StatusFor(Answer(node.Task!, arguments, () => WordFor(Poll())))!;
        }
    }
}
