// Joins a server, walks forward for three seconds, and says what it sees. Usage: mono walk.exe [HOST:PORT]

using System;
using System.Threading;
using Footfall;

static class Walk
{
    static int Main(string[] args)
    {
        try
        {
            string address = args.Length > 0 ? args[0] : "127.0.0.1:7470";
            using (var client = Client.Connect(address, new ClientOptions { Predict = true }))
            {
                client.Wait();
                client.SendInput(new ClientInput { MoveY = 1 }); // It holds until the next input.
                var pose = new JointPose[client.Character.Joints.Count];
                for (int frame = 0; frame < 180; frame++)
                {
                    if (!client.Update()) throw new FootfallException(client.Message, client.Reason);
                    Entity me = client.Player;
                    if (me != null && frame % 30 == 29)
                    {
                        client.GetPose(me, pose, PoseSpace.World);
                        Console.WriteLine($"at z {me.Position.Z:F2}, {me.Character.Joints[0]} at height " +
                                          $"{pose[0].Position.Y:F2}, {client.Entities.Count} in view");
                    }
                    Thread.Sleep(16);
                }
            }
            return 0;
        }
        catch (FootfallException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
