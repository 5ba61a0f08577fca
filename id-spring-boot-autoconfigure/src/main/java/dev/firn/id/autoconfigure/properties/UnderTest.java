package dev.firn.id.autoconfigure.properties;

import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;

/** Tells a context of Spring's test framework, such as a {@code @SpringBootTest}'s. */
public final class UnderTest {

	static final String SOURCE = "firnUnderTest";

	private UnderTest() {
	}

	/** Goes by a property source and not a property, so that no setting can claim it. */
	public static boolean is(Environment environment) {
		return environment instanceof ConfigurableEnvironment sources && sources.getPropertySources().contains(SOURCE);
	}

}
