package dev.weir.server;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.eclipse.jetty.http.HttpStatus;

/**
 * What a {@link Question} comes to, ready to be sent.
 *
 * @param cutAfter the number of rows, if the result had more; else 0
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Answer(int status, String type, int cutAfter, byte[] body) {
    static Answer json(byte[] body) {
        return new Answer(HttpStatus.OK_200, Exchange.JSON, 0, body);
    }

    static Answer of(Problem problem) {
        return new Answer(problem.status, Problem.TYPE, 0, problem.toJson());
    }

    /** A JVM that crashes prints its report in place of an answer. */
    static Answer read(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > ResultBuffer.MAX_BYTES) {
            throw new IOException("This is no answer.");
        }
        Answer answer = new Answer(in.readInt(), in.readUTF(), in.readInt(), new byte[length]);
        in.readFully(answer.body);
        return answer;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(body.length);
        out.writeInt(status);
        out.writeUTF(type);
        out.writeInt(cutAfter);
        out.write(body);
    }
}
