package dev.firn.id.released;

import java.security.GeneralSecurityException;
import java.util.function.Consumer;

import dev.firn.id.ledger.Ledger;
import dev.firn.id.servers.KubernetesServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** A Kubernetes API server, whose dump is the manifests of its Leases. */
final class KubernetesStore implements Store {

	private final KubernetesServer server = KubernetesServer.startOrSkip();

	KubernetesStore() throws GeneralSecurityException {
		this.server.operate("""
				kubectl create namespace shop
				kubectl create -n shop serviceaccount orders
				kubectl create clusterrolebinding orders --clusterrole=cluster-admin --serviceaccount=shop:orders
				""");
	}

	@Override
	public String fixture() {
		return "leases.yaml";
	}

	@Override
	public void load(String dump) {
		this.server.apply(dump, "--server-side");
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		Config config = new ConfigBuilder(Config.empty()).withMasterUrl(this.server.url())
			.withCaCertFile(this.server.certificate().toString())
			.withOauthToken(this.server.token("shop", "orders"))
			.withNamespace("shop")
			.build();
		Starter.withLedger(new ApplicationContextRunner().withBean(KubernetesClient.class,
				() -> new KubernetesClientBuilder().withConfig(config).build()), "kubernetes", use);
	}

	@Override
	public void close() {
		this.server.closeWithEtcd();
	}

}
