// Answers the requests of check.py with Bouncy Castle. parties.py describes the lines.

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HexFormat;
import org.bouncycastle.crypto.fpe.FPEEngine;
import org.bouncycastle.crypto.fpe.FPEFF1Engine;
import org.bouncycastle.crypto.fpe.FPEFF3_1Engine;
import org.bouncycastle.crypto.params.FPEParameters;
import org.bouncycastle.crypto.params.KeyParameter;

public class BouncyCastle {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in))
            .lines()
            .forEach(line -> System.out.println(answer(line.split(" "))));
    }

    private static String answer(String[] request) {
        FPEEngine engine = request[1].equals("ff1") ? new FPEFF1Engine() : new FPEFF3_1Engine();
        KeyParameter key = new KeyParameter(HEX.parseHex(request[2]));
        byte[] tweak = HEX.parseHex(request[3]);
        int radix = Integer.parseInt(request[4]);
        byte[] input = HEX.parseHex(request[5]);
        byte[] output = new byte[input.length];
        try {
            engine.init(request[0].equals("encrypt"), new FPEParameters(key, radix, tweak));
            engine.processBlock(input, 0, input.length, output, 0);
        } catch (IllegalArgumentException refusal) {
            return "refused";
        }
        return HEX.formatHex(output);
    }
}
