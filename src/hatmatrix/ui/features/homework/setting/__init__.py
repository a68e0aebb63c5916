"""The Homework activity: the question, its parts, and what the student will see."""
