package dev.firn.id.autoconfigure;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.support.StaticListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.mock.env.MockEnvironment;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

class KnownKeysTests {

	@Test
	void firnsOwnKeysAreAcceptedWithoutASearchOfTheBeansForPlugIns() {
		StaticListableBeanFactory beans = new StaticListableBeanFactory() {

			@Override
			public String[] getBeanDefinitionNames() {
				throw new AssertionError("The beans were searched.");
			}

		};
		MockEnvironment environment = new MockEnvironment().withProperty("firn.node.number", "7");
		assertThatNoException().isThrownBy(() -> new KnownKeys(beans, environment).check((name) -> true));
	}

	@Test
	void aKeyThatIsNotFirnsIsAcceptedOnlyBelowAPlugInsPrefix() {
		StaticListableBeanFactory beans = new StaticListableBeanFactory();
		MockEnvironment environment = new MockEnvironment().withProperty("firn.table.name", "nodes");
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(() -> new KnownKeys(beans, environment).check((name) -> true));
		beans.addBean("plugIn", new TableProperties("nodes"));
		assertThatNoException().isThrownBy(() -> new KnownKeys(beans, environment).check((name) -> true));
	}

	@ConfigurationProperties("firn.table")
	record TableProperties(String name) {
	}

}
