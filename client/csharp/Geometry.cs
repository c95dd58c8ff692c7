using System.Runtime.InteropServices;

namespace Footfall
{
    /// <summary>Metres, in Unity's space. Inside Unity it converts to and from Vector3.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

        public override string ToString() => $"({X}, {Y}, {Z})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
#endif
    }

    /// <summary>A rotation in Unity's space. Inside Unity it converts to Quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Quat
    {
        public float X, Y, Z, W;

        public Quat(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }

        public override string ToString() => $"({X}, {Y}, {Z}, {W})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator UnityEngine.Quaternion(Quat q) =>
            new UnityEngine.Quaternion(q.X, q.Y, q.Z, q.W);
#endif
    }

    /// <summary>Relative to the parent joint, to the entity before its scale, or to the world.</summary>
    public enum PoseSpace { Local, Model, World }

    [StructLayout(LayoutKind.Sequential)] // As footfall_joint.
    public struct JointPose
    {
        public Vec3 Position;
        public Quat Rotation;
        public float Scale;
    }

    /// <summary>
    /// The server's space is right-handed, and Unity's is its mirror image in X. A mirror keeps the X of an
    /// axis of rotation and negates the rest, so every yaw changes sign.
    /// </summary>
    static class Mirror
    {
        public static Vec3 Of(Native.Vector v) => new Vec3((float)-v.X, (float)v.Y, (float)v.Z);

        public static Native.Vector Of(Vec3 v) => new Native.Vector { X = -v.X, Y = v.Y, Z = v.Z };

        public static float Yaw(double degrees) => (float)-degrees;

        public static void Apply(ref JointPose joint)
        {
            joint.Position.X = -joint.Position.X;
            joint.Rotation.Y = -joint.Rotation.Y;
            joint.Rotation.Z = -joint.Rotation.Z;
        }
    }
}
