! A module procedure and an external one.
module physics
contains
  subroutine advance(x)
    double precision :: x
    integer :: i
    do i = 1, 15000000
      x = 1 / (x + 1.5d0)
    end do
  end subroutine
end module

subroutine damp(x)
  double precision :: x
  integer :: i
  do i = 1, 8000000
    x = 1 / (x + 2.5d0)
  end do
end subroutine

program wave
  use physics
  double precision :: x
  x = command_argument_count()
  call advance(x)
  call damp(x)
  print *, x
end program
