package dev.firn.id.autoconfigure.typed;

import java.lang.StackWalker.StackFrame;
import java.util.regex.Pattern;

/**
 * Tells from the stack what a mapper is being used for. Hibernate and Spring's HTTP
 * support make mappers of their own, and offer no hook that reaches all of them. This is
 * asked when a module is made, and when a hidden id arrives as a number, never for a
 * text.
 */
final class MapperCaller {

	private static final Pattern PASSES_ON = Pattern.compile(
			"(java|jdk|com\\.fasterxml\\.jackson|tools\\.jackson|dev\\.firn\\.id\\.autoconfigure\\.(json|typed))\\..*");

	private static final Pattern READS_A_BODY = Pattern
		.compile("org\\.springframework\\.http\\.(converter|codec)\\..*#.*(read|decode).*");

	private MapperCaller() {
	}

	/** Whether Hibernate itself is the caller, and so the JSON is a column's. */
	static boolean isHibernate() {
		return StackWalker.getInstance()
			.walk((frames) -> frames.map(StackFrame::getClassName).dropWhile(PASSES_ON.asMatchPredicate()).findFirst())
			.filter((caller) -> caller.startsWith("org.hibernate."))
			.isPresent();
	}

	/** Whether the JSON is the body of an HTTP message, on MVC or WebFlux. */
	static boolean readsHttpBody() {
		return StackWalker.getInstance()
			.walk((frames) -> frames.map((frame) -> frame.getClassName() + "#" + frame.getMethodName())
				.anyMatch(READS_A_BODY.asMatchPredicate()));
	}

}
