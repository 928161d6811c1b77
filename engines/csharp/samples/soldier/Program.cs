// A soldier who needs no game: all that he knows is on his blackboard.
using System;
using Graphs;

Soldier soldier = Soldier.Create();
soldier.Logged += Console.WriteLine;
soldier.Start();
while (soldier.Ticks < 83)
{
    soldier.Tick(0.1);
    Console.WriteLine(FormattableString.Invariant($"{soldier.Ticks,2}  {soldier.CurrentState,-6}  hp {soldier.Hp,2}  orc hp {soldier.OrcHp,2}  orc at {soldier.OrcDist,2}"));
}
