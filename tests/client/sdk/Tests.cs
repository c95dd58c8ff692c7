// The C# binding against a real server. programs_test.py runs each case: mono tests.exe CASE ADDRESS [MORE...]

using System;
using System.Threading;
using Footfall;

static class Tests
{
    static int Main(string[] args)
    {
        switch (args[0])
        {
            case "space": Space(args[1]); break;
            case "garbage": Garbage(args[1]); break;
            case "errors": Errors(args[1]); break;
            case "hit": SeesAHit(args[1]); break;
            case "secure": Secure(args[1], args[2], args[3]); break;
            case "resume": Resumes(args[1]); break;
            case "hosted": Hosted(); break;
            default: return 2;
        }
        return 0;
    }

    static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception("expected that " + what);
    }

    static void Near(double actual, double expected, double within, string what) =>
        Check(Math.Abs(actual - expected) <= within, $"{what} is {expected}, and it is {actual}");

    static void Throws(Action action, Reason reason, string words)
    {
        try
        {
            action();
        }
        catch (FootfallException error)
        {
            Check(error.Reason == reason && error.Message.Contains(words), $"{error.Reason}: {error.Message} says {words}");
            return;
        }
        Check(false, "it fails with " + words);
    }

    static void PlayUntil(Client client, Func<bool> done)
    {
        for (int start = Environment.TickCount; client.Update() && !done(); Thread.Sleep(4))
        {
            Check(Environment.TickCount - start < 60000, "the condition holds within a minute");
        }
        Check(client.State != ClientState.Ended, "it plays on: " + client.Message);
    }

    static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

    // q v q*, which is what Unity's Quaternion * Vector3 computes.
    static Vec3 Rotate(Quat q, Vec3 v)
    {
        Vec3 axis = new Vec3(q.X, q.Y, q.Z), once = Cross(axis, v), twice = Cross(axis, once);
        return new Vec3(v.X + 2 * (q.W * once.X + twice.X), v.Y + 2 * (q.W * once.Y + twice.Y),
                        v.Z + 2 * (q.W * once.Z + twice.Z));
    }

    static Vec3 Place(Vec3 origin, Quat rotation, Vec3 offset)
    {
        Vec3 turned = Rotate(rotation, offset);
        return new Vec3(origin.X + turned.X, origin.Y + turned.Y, origin.Z + turned.Z);
    }

    static void Space(string address)
    {
        using (var client = Client.Connect(address, new ClientOptions { Player = "Zoë 山田" }))
        {
            // In Unity a yaw of 90 faces +X, and then a character's right is -Z.
            client.SendInput(new ClientInput { MoveY = 1, Look = 90 });
            PlayUntil(client, () => client.Player != null && client.Player.Position.X > 3);
            Entity me = client.Player;
            Check(me.Player == "Zoë 山田", "the name comes back whole");
            Check(client.Tick > client.TickRate, "the walk took over a second of ticks");
            Near(me.Yaw, 90, 0.5, "the yaw");
            Near(me.Rotation.Y, Math.Sqrt(0.5), 0.01, "the rotation's Y");
            Near(me.Velocity.X, 1.5, 0.1, "the velocity's X");
            Check(me.Parameter("Moving") == 1 && me.Layers[0].State.EndsWith("Move"), "it moves");

            Items<string> joints = me.Character.Joints;
            JointPose[] local = new JointPose[joints.Count], world = new JointPose[joints.Count];
            client.GetPose(me, local);
            client.GetPose(me, world, PoseSpace.World);
            Check(world[joints.IndexOf("RightHand")].Position.Z < me.Position.Z - 0.1, "the right hand is at -Z");
            Check(world[joints.IndexOf("LeftHand")].Position.Z > me.Position.Z + 0.1, "the left hand is at +Z");

            // A hierarchy of Transforms, given the local pose, must put each joint where the world pose has it.
            for (int i = 0; i < joints.Count; i++)
            {
                Vec3 point = new Vec3();
                for (int up = i; up >= 0; up = me.Character.Parents[up])
                {
                    point = Place(local[up].Position, local[up].Rotation, point);
                }
                point = Place(me.Position, me.Rotation, point);
                Near(point.X, world[i].Position.X, 1e-3, joints[i] + "'s X");
                Near(point.Y, world[i].Position.Y, 1e-3, joints[i] + "'s Y");
                Near(point.Z, world[i].Position.Z, 1e-3, joints[i] + "'s Z");
            }

            client.SendInput(new ClientInput { MoveX = 1, Look = 90 });
            PlayUntil(client, () => me.Velocity.Z < -1.4);
        }
    }

    static void Garbage(string address)
    {
        using (var client = Client.Connect(address, new ClientOptions { Predict = true }))
        {
            client.Wait();
            var input = new ClientInput { MoveY = 1, Buttons = client.Character.Button("run"), Axes = new float[2] };
            var pose = new JointPose[client.Character.Joints.Count];
            int steps = 0, frames = 0;
            Func<bool> frame = () =>
            {
                frames++;
                client.SendInput(input);
                foreach (GameEvent it in client.Events) steps += it.Name == "Footstep" && it.Weight > 0.5f ? 1 : 0;
                foreach (Entity entity in client.Entities) client.GetPose(entity, pose);
                return client.Player.Parameter("Moving") == 1 && steps >= 6;
            };
            PlayUntil(client, frame); // Each name becomes a string once.

            steps = frames = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            while (client.Update() && !frame()) Thread.Sleep(4);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            GC.KeepAlive(new byte[100]);
            Check(GC.GetAllocatedBytesForCurrentThread() - before >= garbage + 100, "the meter works");
            Console.WriteLine($"{garbage} bytes in {frames} frames");
            Check(garbage == 0 && steps >= 6, "there is no garbage");
        }
    }

    static void Errors(string address)
    {
        Throws(() => Client.Connect(null), Reason.Invalid, "HOST:PORT");
        var options = new ClientOptions();
        options.Bundles["mannequin"] = 0xabcdef;
        using (var refused = Client.Connect(address, options)) Throws(refused.Wait, Reason.Mismatch, "abcdef");

        var client = Client.Connect(address);
        PlayUntil(client, () => client.Player != null);
        Check(client.Appeared.IndexOf(client.Player) >= 0, "the player appears");
        Throws(() => client.Character.Button("rnu"), Reason.Invalid, "did you mean 'run'?");
        Throws(() => client.GetPose(client.Player, new JointPose[1]), Reason.Invalid, "room for 1");
        Throws(() => client.SendInput(new ClientInput { Axes = new float[9] }), Reason.Invalid, "8 axes");
        client.Dispose();
        client.Dispose();
        try
        {
            client.Update();
            Check(false, "a disposed client throws");
        }
        catch (ObjectDisposedException)
        {
        }
    }

    // The driver reports a hit at (1, 2, 3), in the server's space, on the entity that this prints.
    static void SeesAHit(string address)
    {
        using (var client = Client.Connect(address))
        {
            PlayUntil(client, () => client.Player != null);
            Console.WriteLine(client.Player.Id);
            PlayUntil(client, () => client.Hits.Count > 0);
            Hit hit = client.Hits[0];
            Check(hit.Victim == client.Player.Id && hit.Cause == "arrow" && hit.Blocked, "it is the hit");
            Check(client.Character.Joints[hit.Joint] == "Head", "it is on the head");
            Check(hit.Point.X == -1 && hit.Point.Y == 2 && hit.Point.Z == 3, "its point is mirrored");
        }
    }

    // The driver cuts the connection once this has printed a line.
    static void Resumes(string address)
    {
        using (var client = Client.Connect(address, new ClientOptions { Predict = true }))
        {
            client.SendInput(new ClientInput { MoveY = 1 });
            PlayUntil(client, () => client.Player != null && client.Player.Position.Z > 1);
            Entity me = client.Player;
            Console.WriteLine("walking");
            PlayUntil(client, () => client.State == ClientState.Reconnecting);
            Check(client.Reason == Reason.Unreachable, "it says why");
            PlayUntil(client, () => client.State == ClientState.Playing);
            Check(client.Resumed && client.Player == me && client.Entities.Count == 1, "it has its entity back");
            float z = me.Position.Z;
            PlayUntil(client, () => me.Position.Z > z + 1);
        }
    }

    static void Secure(string address, string caFile, string token)
    {
        using (var wary = Client.Connect(address, new ClientOptions { Tls = true, Token = token }))
        {
            Throws(wary.Wait, Reason.Unreachable, "cannot join"); // The system does not trust the test's CA.
        }
        using (var client = Client.Connect(address, new ClientOptions { CaFile = caFile }))
        {
            Throws(client.Wait, Reason.Token, "token");
            client.SetToken(token);
            PlayUntil(client, () => client.Player != null);
            Check(client.Player.Player == "ann", "the token names the player");
        }
    }

    static void Hosted()
    {
        using (var host = new HostTransport(new ClientOptions { Room = "attic" }))
        {
            ulong hash;
            string token;
            ArraySegment<byte> join;
            Check(host.Update(0) && host.NextRequest(out hash, out token) == RequestKind.Open, "it asks to open");
            Check(host.NextMessage(out join), "it has a Join");
            Check(System.Text.Encoding.ASCII.GetString(join.Array, 0, join.Count).Contains("attic"), "it names the room");
            host.StreamEnded(Reason.Unreachable, "no route");
            Check(host.Update(0.1) && host.Client.Message == "no route", "it says why");
            Check(host.NextRequest(out hash, out token) == RequestKind.Drop, "it drops the stream");
            Check(host.Update(1) && host.NextRequest(out hash, out token) == RequestKind.Open, "it tries again");
            host.Receive(new ArraySegment<byte>(new byte[] { 0, 0xff }, 1, 1), 1);
            Check(!host.Update(1.1) && host.Client.Reason == Reason.Invalid, "a bad message ends it");
        }
    }
}
