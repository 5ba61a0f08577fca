package dev.firn.id.autoconfigure.ledger.kubernetes;

import java.time.Clock;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.FirnAutoConfiguration;
import dev.firn.id.autoconfigure.LedgerSource;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.ledger.Ledger;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.util.StringUtils;

/** Keeps the ledger in Lease objects when {@code firn.node.source} says so. */
@AutoConfiguration(after = FirnAutoConfiguration.class)
@ConditionalOnClass(KubernetesClient.class)
@ConditionalOnBean(FirnAutoConfiguration.class)
@ConditionalOnMissingBean(Ledger.class)
@EnableConfigurationProperties(KubernetesLedgerProperties.class)
public final class KubernetesLedgerAutoConfiguration {

	private static final String NAMESPACE = "firn.kubernetes.namespace";

	KubernetesLedgerAutoConfiguration() {
	}

	@Bean
	@LedgerSource("kubernetes")
	KubernetesLedger firnKubernetesLedger(KubernetesLedgerProperties properties,
			ObjectProvider<KubernetesClient> clients) {
		KubernetesClient client = clients.getIfUnique();
		if (client != null) {
			return new KubernetesLedger(client, false, namespace(properties, client.getNamespace()), Clock.systemUTC());
		}
		if (clients.stream().findAny().isPresent()) {
			throw PropertyText.refusal("firn.node.source", "kubernetes",
					"finds " + clients.stream().count() + " KubernetesClient beans.",
					"Mark the one for the ledger's cluster @Primary.");
		}
		// The client is no bean, so the application's own is never mistaken for it.
		Config config = Config.autoConfigure(null);
		String namespace = namespace(properties, config.getNamespace());
		return new KubernetesLedger(new KubernetesClientBuilder().withConfig(config).build(), true, namespace,
				Clock.systemUTC());
	}

	/** Nodes in two namespaces would have two ledgers, so none is assumed. */
	private static String namespace(KubernetesLedgerProperties properties, @Nullable String ofClient) {
		String typed = properties.namespace();
		String namespace = StringUtils.hasText(typed) ? typed : ofClient;
		if (namespace == null || namespace.isBlank()) {
			throw new StartRefusedException(NAMESPACE + " is not set, and the Kubernetes client has no namespace.",
					"In a pod, mount the service account's token (automountServiceAccountToken). Elsewhere, set "
							+ NAMESPACE + ".")
				.about(NAMESPACE);
		}
		if (!namespace.matches("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")) {
			throw PropertyText.refusal(NAMESPACE, namespace, "cannot name a Kubernetes namespace.",
					"Use up to 63 lower-case letters, digits and '-', with no '-' at either end.");
		}
		return namespace;
	}

}
