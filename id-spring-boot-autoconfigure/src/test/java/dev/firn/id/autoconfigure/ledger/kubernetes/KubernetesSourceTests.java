package dev.firn.id.autoconfigure.ledger.kubernetes;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.ledger.Namespace;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

/**
 * What is settled before any call to a server. Each application has a stand-in for its
 * client, so that Firn never looks for this machine's cluster.
 */
class KubernetesSourceTests {

	private final ApplicationContextRunner unnamed = new ApplicationContextRunner()
		.withConfiguration(AutoConfigurations.of(FirnAutoConfiguration.class, KubernetesLedgerAutoConfiguration.class))
		.withBean("client", KubernetesClient.class, () -> mock(KubernetesClient.class));

	private final ApplicationContextRunner application = this.unnamed.withPropertyValues("firn.node.source=Kubernetes");

	@Test
	void itIsNeverGuessed() {
		assertRefused(this.unnamed.withPropertyValues("firn.kubernetes.namespace=shop"), "will not guess");
	}

	@Test
	void whatIsMissingIsNamedAtTheStart() {
		assertRefused(this.application, "firn.kubernetes.namespace is not set");
		assertRefused(this.application.withBean("other", KubernetesClient.class, () -> mock(KubernetesClient.class)),
				"2 KubernetesClient beans");
		assertRefused(this.application.withClassLoader(new FilteredClassLoader("io.fabric8")),
				"io.fabric8:kubernetes-client");
	}

	@ParameterizedTest
	@ValueSource(strings = { "Shop", "shop/../other", "shop; ls", "-shop" })
	void aMalformedNamespaceIsRefused(String value) {
		assertRefused(this.application.withPropertyValues("firn.kubernetes.namespace=" + value),
				"firn.kubernetes.namespace: '" + value + "' cannot name");
	}

	/** The hashes are those of sha256sum. */
	@ParameterizedTest
	@CsvSource({ "default, firn-default-37a8eec1ce19687d",
			"Orders_EU.west-1.and-more-than-fits, firn-orders-eu-west-1-and-mor-9758ddfd828fe9ae" })
	void storedNamesNeverChange(String namespace, String label) {
		assertThat(LeaseSet.of(new Namespace(namespace)).node(7)).isEqualTo(label + "-7");
	}

	private static void assertRefused(ApplicationContextRunner runner, String message) {
		runner.run((context) -> assertThat(context).getFailure()
			.rootCause()
			.isInstanceOf(StartRefusedException.class)
			.hasMessageContaining(message));
	}

}
