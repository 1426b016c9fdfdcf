package local

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	minJava    = 17
	javaRemedy = "install Java 17 or later (such as the package openjdk-21-jre-headless), point HEALTHLEX_NEO4J_JAVA at one, " +
		"or set HEALTHLEX_NEO4J_URI to use a Neo4j server of your own"
)

// Java 8 calls itself "1.8.0"; later ones lead with their release.
var javaVersion = regexp.MustCompile(`version "(?:1\.)?(\d+)`)

var javaOptions = []string{
	"--add-opens=java.base/java.nio=ALL-UNNAMED",
	"--add-opens=java.base/java.io=ALL-UNNAMED",
	"--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
	"-XX:+UseParallelGC",          // loads want throughput, and no hot read waits on this server's pauses
	"-XX:+ExitOnOutOfMemoryError", // the next command restarts a dead server, but not a crippled one
	// Less inlining halves the time that the JIT compiler takes from a newly started server.
	"-XX:MaxInlineLevel=5", "-XX:FreqInlineSize=100", "-XX:InlineSmallCode=800",
	"-Dfile.encoding=UTF-8",
	"-Djava.awt.headless=true",
}

// jvm is a Java that is new enough, with all that it needs to run Neo4j's programs.
type jvm struct {
	program string
	options []string
}

func (s *Server) jvm(ctx context.Context) (jvm, error) {
	program, err := findJava(ctx, s.settings.Java)
	if err != nil {
		return jvm{}, err
	}
	lib, err := s.libraries(ctx, program)
	if err != nil {
		return jvm{}, err
	}
	sized := []string{"-Xmx" + s.settings.Heap, "-cp", filepath.Join(lib, "*")}
	return jvm{program, slices.Concat(javaOptions, sized, s.settings.JavaOptions)}, nil
}

// command runs a main class in the Neo4j folder dir. The environment loses our settings, which can hold secrets,
// and those meant for another Neo4j.
func (j jvm) command(ctx context.Context, dir, class string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, j.program, slices.Concat(j.options, []string{class}, args)...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "NEO4J_") || strings.HasPrefix(variable, "HEALTHLEX_")
	})
	// Java decodes file names by the locale, and in the default one of cron and containers cannot open /home/josé.
	cmd.Env = append(cmd.Env, "NEO4J_HOME="+dir, "NEO4J_CONF="+filepath.Join(dir, "conf"), "LC_ALL=C.UTF-8")
	return cmd
}

func findJava(ctx context.Context, name string) (string, error) {
	if name == "" {
		name = "java"
		if home := os.Getenv("JAVA_HOME"); home != "" {
			name = filepath.Join(home, "bin", "java")
		}
	}
	program, err := findProgram(name)
	if err != nil {
		return "", fmt.Errorf("Neo4j needs Java (%w): %s", err, javaRemedy)
	}
	output, err := exec.CommandContext(ctx, program, "-version").CombinedOutput()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	match := javaVersion.FindSubmatch(output)
	if err != nil || match == nil {
		return "", fmt.Errorf("%s is not a working Java: %s\n%s", program, javaRemedy, gist(string(output)))
	}
	if release, _ := strconv.Atoi(string(match[1])); release < minJava {
		return "", fmt.Errorf("%s is Java %d, too old for Neo4j: %s", program, release, javaRemedy)
	}
	return program, nil
}

// findProgram returns an absolute path, since the program will run in another folder.
func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
