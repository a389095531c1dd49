"""The modes of the demonstration board. Each says what a touch means, and which controls and fields are on screen."""
