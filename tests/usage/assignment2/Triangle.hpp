#error "The student's own copy of this header must not be picked up."
