package dev.firn.id.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.junit.jupiter.api.Assumptions;

/**
 * A kube-apiserver with RBAC and an etcd of our own, from where .ci/run installs them. It
 * has no controllers and no nodes. Nothing here reads this machine's kubeconfig.
 */
public final class KubernetesServer extends LocalServer {

	private static final Path PROGRAMS = Path.of(System.getProperty("user.home"), ".cache/firn/kubernetes/bin");

	private final EtcdServer etcd = new EtcdServer();

	private KubernetesServer() {
	}

	/** Skips the calling test if Kubernetes is not installed. */
	public static KubernetesServer startOrSkip() throws GeneralSecurityException {
		Assumptions.assumeTrue(
				Stream.of("kube-apiserver", "kubectl", "etcd", "etcdctl").map(PROGRAMS::resolve).allMatch(Files::exists),
				"kube-apiserver, kubectl or etcd is not installed");
		KubernetesServer server = new KubernetesServer();
		server.configure();
		server.etcd.startAgain();
		server.startAgain();
		return server;
	}

	static String program(String name) {
		return PROGRAMS.resolve(name).toString();
	}

	/** Returns the first code block of a page of the manual that holds this text. */
	public static String blockOf(Path page, String text) throws IOException {
		return Pattern.compile("(?s)```\\w+\n(.*?)```")
			.matcher(Files.readString(page))
			.results()
			.map((block) -> block.group(1))
			.filter((block) -> block.contains(text))
			.findFirst()
			.orElseThrow();
	}

	private void configure() throws GeneralSecurityException {
		byte[] key = KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded();
		write("accounts.key", "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
				+ "\n-----END PRIVATE KEY-----\n");
		String token = UUID.randomUUID().toString();
		write("tokens.csv", token + ",operator,1,system:masters\n");
		write("kubeconfig", """
				apiVersion: v1
				kind: Config
				clusters: [{ name: local, cluster: { server: "%s", certificate-authority: "%s" } }]
				users: [{ name: operator, user: { token: "%s" } }]
				contexts: [{ name: local, context: { cluster: local, user: operator } }]
				current-context: local
				""".formatted(url(), certificate(), token));
	}

	public String url() {
		return "https://127.0.0.1:" + port();
	}

	public Path certificate() {
		return directory().resolve("apiserver.crt");
	}

	/** Runs shell lines in which {@code kubectl} is this server's administrator. */
	public String operate(String lines) {
		return Programs.shell("kubectl() { '%s' --kubeconfig='%s' --cache-dir='%s' \"$@\"; }\n%s"
			.formatted(program("kubectl"), directory().resolve("kubeconfig"), directory().resolve("cache"), lines));
	}

	public String apply(String manifests, String options) {
		return operate("kubectl apply " + options + " -f '" + write(UUID.randomUUID() + ".yaml", manifests) + "'");
	}

	/**
	 * Returns the system properties that give fabric8 what a pod of that service account
	 * has, in place of every file and address that it would look for by itself.
	 */
	public Map<String, String> pod(String namespace, String account) {
		Path token = write(account + ".token", token(namespace, account));
		return Map.of("kubernetes.master", url(), "kubernetes.auth.tryKubeConfig", "false",
				"kubernetes.auth.serviceAccount.token", token.toString(), "kubernetes.certs.ca.file",
				certificate().toString(), "kubenamespace", write("namespace", namespace).toString(), "no.proxy",
				"127.0.0.1");
	}

	public String token(String namespace, String account) {
		return operate("kubectl create token -n " + namespace + " " + account);
	}

	public Path snapshot() {
		return this.etcd.snapshot();
	}

	/** Stops both servers as a crash would. */
	public void crash() {
		stop();
		this.etcd.stop();
	}

	/** Starts both after a {@link #crash}. */
	public void recover() {
		this.etcd.startAgain();
		startAgain();
	}

	/** The same, with etcd as it was at the snapshot. */
	public void recoverFrom(Path snapshot) {
		this.etcd.restore(snapshot);
		recover();
	}

	/** Stops both servers and deletes their data. */
	public void closeWithEtcd() {
		close();
		this.etcd.close();
	}

	@Override
	List<String> command() {
		Path key = directory().resolve("accounts.key");
		return List.of(program("kube-apiserver"), "--etcd-servers=" + this.etcd.url(), "--bind-address=127.0.0.1",
				"--advertise-address=127.0.0.1", "--secure-port=" + port(), "--cert-dir=" + directory(),
				"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
				"--authorization-mode=RBAC", "--token-auth-file=" + directory().resolve("tokens.csv"),
				"--service-account-issuer=" + url(), "--service-account-key-file=" + key,
				"--service-account-signing-key-file=" + key);
	}

	@Override
	void ping() {
		operate("sleep 0.2; kubectl get --raw /readyz");
	}

	private Path write(String name, String content) {
		try {
			return Files.writeString(directory().resolve(name), content);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
