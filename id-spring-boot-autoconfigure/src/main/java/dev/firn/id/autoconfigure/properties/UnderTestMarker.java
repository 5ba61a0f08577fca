package dev.firn.id.autoconfigure.properties;

import java.util.List;
import java.util.Map;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;

/** Marks each context for {@link UnderTest}. Only Spring's test framework loads it. */
final class UnderTestMarker implements ContextCustomizerFactory {

	@Override
	public ContextCustomizer createContextCustomizer(Class<?> test, List<ContextConfigurationAttributes> attributes) {
		return new Marking();
	}

	/** All are equal, so tests still share their cached contexts. */
	private record Marking() implements ContextCustomizer {

		@Override
		public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration test) {
			context.getEnvironment().getPropertySources().addLast(new MapPropertySource(UnderTest.SOURCE, Map.of()));
		}

	}

}
