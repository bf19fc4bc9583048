// Writes a CPU and a heap profile of recursive and inlined calls.
package main

import (
	"os"
	"runtime"
	"runtime/pprof"
)

var kept [][]byte

func mix(x int) int { return x * x % 1009 }

func walk(n int) int {
	if n < 2 {
		return mix(n + len(kept))
	}
	return mix(walk(n-1)) + walk(n-2)
}

func main() {
	cpu, _ := os.Create("cpu.pb.gz")
	pprof.StartCPUProfile(cpu)
	for i := 0; i < 8; i++ {
		kept = append(kept, make([]byte, 1<<20+walk(33)))
	}
	pprof.StopCPUProfile()
	runtime.GC()
	heap, _ := os.Create("heap.pb.gz")
	pprof.WriteHeapProfile(heap)
}
