using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using My.Game;
using Statewood;
using static Checks.Program;

namespace Checks
{
    internal static class Tasks
    {
        public static void AResultFromAnotherThreadIsTakenInTheNextTick()
        {
            var flight = new TaskCompletionSource<bool>();
            Body body = new Body { Shooting = _ => flight.Task }.Started(4);
            var threads = new List<int>();
            body.Archer.Changed += _ => threads.Add(Environment.CurrentManagedThreadId);
            Task.Run(() => flight.SetResult(false)).Wait();
            Equal((Archer.State.Shoot, 1), (body.Archer.CurrentState, body.Polls));
            Equal((Archer.State.失手, 0), (body.Ticked().Archer.CurrentState, body.Cancels));
            Equal(Environment.CurrentManagedThreadId, threads.Single());
        }

        public static void LeavingCancelsTheTokenAndALateResultIsIgnored()
        {
            var flights = new List<(TaskCompletionSource<Status> Source, TaskRun Run, CancellationToken Token)>();
            Body body = new Body
            {
                Shooting = task =>
                {
                    flights.Add((new TaskCompletionSource<Status>(), task, task.Token));
                    return flights[flights.Count - 1].Source.Task;
                },
            }.Started(2);
            body.Archer.Send(Archer.Event.Rest);
            body.Ticked(2);
            Equal((true, false, 1), (flights[0].Token.IsCancellationRequested, flights[1].Token.IsCancellationRequested, body.Cancels));
            flights[0].Source.SetResult(Status.Failure);
            flights[0].Run.Finish(Status.Failure);
            Equal(Archer.State.Shoot, body.Ticked().Archer.CurrentState);
            flights[1].Run.Finish();
            Equal((true, false), (body.Ticked().Archer.Shots > 0, flights[1].Token.IsCancellationRequested));
        }

        public static void WhatATaskThrowsLaterFailsItAndIsReportedWithItsNode()
        {
            var flight = new TaskCompletionSource<bool>();
            Body body = new Body { Shooting = _ => flight.Task }.Started(2);
            var errors = new List<AgentException>();
            body.Archer.Failed += errors.Add;
            flight.SetException(new TimeoutException("no path"));
            Equal(Archer.State.失手, body.Ticked().Archer.CurrentState);
            Equal(("Shoot › task: no path", true), (errors.Single().Message, errors[0].InnerException is TimeoutException));
        }

        public static void AnAwaitedTaskStartsAgainAfterARestore()
        {
            string saved = new Body { Shooting = _ => new TaskCompletionSource<bool>().Task }.Started(5).Archer.Save(_ => "foe");
            var runs = new List<(bool, bool, double)>();
            var body = new Body();
            body.Shooting = task =>
            {
                runs.Add((task.IsStarting, task.IsResuming, task.Time));
                return Status.Running;
            };
            Equal("task-restarts", body.Archer.Restore(saved, _ => body.InSight[0]).Single().Code);
            body.Ticked(2);
            Equal(((true, true, 0.4), (false, false, 0.5)), (runs[0], runs[1]));
        }
    }
}
