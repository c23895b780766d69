package cli

import (
	"io"
	"log"
	"net/http"
	"os"
)

// postFile is the smallest agent: post-file URL FILE.
func postFile() {
	body, err := os.Open(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	response, err := http.Post(os.Args[1], "application/json", body)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // The recording shows whether it came.
}
