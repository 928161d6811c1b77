// Runs the checks, and prints a line for each. library.engine.test.ts builds and runs it.
using System;
using System.Linq;
using System.Reflection;
using Statewood;

namespace Checks
{
    internal static class Program
    {
        /// <summary>Has the files that the test wrote, and takes those that it reads.</summary>
        public static string Folder { get; private set; } = "";

        public static void Equal<T>(T expected, T actual, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
        {
            if (!Equals(expected, actual)) throw new InvalidOperationException($"line {line}: expected {expected}, got {actual}");
        }

        public static StatewoodException Refused(string code, Action call)
        {
            try
            {
                call();
            }
            catch (StatewoodException error)
            {
                Equal(code, error.Code);
                return error;
            }
            throw new InvalidOperationException($"expected {code}, but nothing was thrown");
        }

        private static void Main(string[] arguments)
        {
            Folder = arguments[0];
            Type[] suites = { typeof(Api), typeof(Tasks), typeof(Costs), typeof(BadInput) };
            foreach (MethodInfo check in suites.SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                try
                {
                    check.Invoke(null, null);
                    Console.WriteLine($"ok {check.Name}");
                }
                catch (TargetInvocationException error)
                {
                    Console.WriteLine($"failed {check.Name}: {error.InnerException}");
                }
            }
        }
    }
}
