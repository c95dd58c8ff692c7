# The C# binding.
